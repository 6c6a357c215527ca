import re
from pathlib import Path

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.pinned import pinned_source


def test_the_known_answers_are_the_crate_s_own():
    ours = re.findall(r'"[0-9a-f]{64}"', (Path(__file__).parents[1] / "src/known_answers.rs").read_text())
    crates = "".join(file.read_text() for file in pinned_source("fn-dsa").folder.glob("fn-dsa*/src/lib.rs"))
    assert len(ours) == 4
    assert all(digest in crates for digest in ours)


@pytest.mark.parametrize("scheme", ["fn-dsa-512", "fn-dsa-1024"])
def test_a_prepared_key_decides_as_the_key_does(scheme):
    module = LoadedModule(build_module("fn-dsa"), scheme)
    assert module.known_answer_failure() is None
    for signed in module.sign_all([b"", b"a" * 1000]):
        undecodable_key = signed._replace(public_key=b"\xff" * len(signed.public_key))
        wrong = [signed.with_other_message(), signed._replace(signature=b""), undecodable_key]
        for check in (module.verify, module.verify_prepared):
            assert [check(each) for each in (signed, *wrong)] == [True, False, False, False]


def test_the_back_end_is_the_one_that_this_processor_gets():
    module = LoadedModule(build_module("fn-dsa"), "fn-dsa-512")
    assert (module.scheme.backend == b"avx2") == ("avx2" in Path("/proc/cpuinfo").read_text().split())
