import json
import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.pinned import pinned_source

ALGORITHMS = ["ML-DSA-44", "ML-DSA-65", "ML-DSA-87"]
MESSAGES = [b"", b"a" * 32, bytes(range(256)) * 20]


@pytest.fixture
def path():
    return build_module("aws-lc")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_known_answers_hold_and_are_those_of_liboqs(path, algorithm, tmp_path):
    assert LoadedModule(path, algorithm).known_answer_failure() is None
    digests = json.loads((pinned_source("liboqs").folder / "tests/KATs/sig/kats.json").read_text())
    altered = with_altered_constant(path, digests[algorithm]["single"].encode(), tmp_path)
    assert "do not have the digest" in LoadedModule(altered, algorithm).known_answer_failure()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_one_stream_gives_the_bytes_of_liboqs_also_after_the_known_answers(path, algorithm):
    theirs = LoadedModule(build_module("liboqs-portable"), algorithm, b"seed").sign_all(MESSAGES)
    module = LoadedModule(path, algorithm, b"seed")
    module.known_answer_failure()
    assert module.sign_all(MESSAGES) == theirs
    assert LoadedModule(path, algorithm, b"other").sign_all(MESSAGES) != theirs


def test_the_back_end_is_the_one_that_this_processor_gets(path):
    features = Path("/proc/cpuinfo").read_text().split()
    expected = b"avx2" if "avx2" in features else b"neon" if "asimd" in features else b"portable"
    assert LoadedModule(path, "ML-DSA-44").scheme.backend == expected


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the mask is for x86")
def test_the_label_follows_aws_lc_when_avx2_is_masked(path):
    script = (
        "import sys; from pqsigbench_testing.loaded_module import LoadedModule;"
        "module = LoadedModule(sys.argv[1], 'ML-DSA-44');"
        "print(module.scheme.backend.decode(), module.known_answer_failure())"
    )
    without_avx2 = os.environ | {"OPENSSL_ia32cap": "~0x0:~0x20"}
    printed = subprocess.check_output([sys.executable, "-c", script, path], env=without_avx2, text=True)
    assert printed.split() == ["portable", "None"]
