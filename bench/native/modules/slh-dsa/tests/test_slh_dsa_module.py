import hashlib
from pathlib import Path

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import LoadedModule

SCHEMES = ["slh-dsa-sha2-128s", "slh-dsa-sha2-128f"]


@pytest.mark.slow
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_known_answers_hold_and_are_bouncy_castle_s(scheme, tmp_path):
    path = build_module("slh-dsa")
    assert LoadedModule(path, scheme).known_answer_failure() is None
    (theirs,) = bouncy_castle.sign(scheme, [b"known answer"])
    assert LoadedModule(path, scheme).sign_all([theirs.message]) == [theirs]
    digest = hashlib.sha256(theirs.public_key + theirs.signature).hexdigest()
    altered = with_altered_constant(path, digest.encode(), tmp_path)
    assert "differ from Bouncy Castle's" in LoadedModule(altered, scheme).known_answer_failure()


def test_a_sphincs_signature_of_the_same_size_is_rejected():
    (signed,) = LoadedModule(build_module("liboqs-portable"), "SPHINCS+-SHA2-128f-simple").sign_all(
        [b"message"]
    )
    assert not LoadedModule(build_module("slh-dsa"), "slh-dsa-sha2-128f").verify(signed)


def test_sha_256_runs_on_the_processor_s_instructions_where_it_has_them():
    module = LoadedModule(build_module("slh-dsa"), "slh-dsa-sha2-128f")
    has_instructions = bool({"sha_ni", "sha2"} & set(Path("/proc/cpuinfo").read_text().split()))
    assert (module.scheme.hash_backend != b"sha256 portable") == has_instructions
