import json
import os
import subprocess
import sys

import pytest

from pqsigbench.agent.harness import HarnessRunner, timed_environment
from pqsigbench.agent.workspace import Workspace
from pqsigbench.kat.check import put

OF_THE_USER = {
    "MALLOC_PERTURB_": "69",
    "GLIBC_TUNABLES": "glibc.malloc.mmap_threshold=0",
    "LD_PRELOAD": "libm.so.6",
    "LD_BIND_NOW": "1",
    "OPENSSL_ia32cap": "~0x0:~0x20",
    "OMP_NUM_THREADS": "7",
    "NOT_YET_INVENTED": "1",
}
AS_A_HARNESS = """
import ctypes, json, os
libc = ctypes.CDLL(None)
huge_pages_off = libc.prctl(42, *[ctypes.c_ulong(0)] * 4)
state = [libc.personality(-1), huge_pages_off, os.sched_getscheduler(0), os.nice(0)]
print(json.dumps({"state": state}))
"""
AS_AN_AGENT = """
import ctypes, os, pathlib, sys
from pqsigbench.agent.harness import HarnessRunner, Workspace
ctypes.CDLL(None).prctl(41, *map(ctypes.c_ulong, (1, 0, 0, 0)))
runner = HarnessRunner(Workspace(sys.argv[1]), sys.executable, pathlib.Path(sys.argv[1]), 60)
print(runner.ask("-c", sys.argv[2])["state"])
"""


@pytest.fixture
def harness(tmp_path, monkeypatch):
    """It notes its environment, and names itself as the command of a cold start."""
    harness = tmp_path / "harness"
    answer = json.dumps({"command": [str(harness), "timed"], "facts": {}})
    harness.write_text(f"#!/bin/sh\nenv > {tmp_path}/$1.env\necho '{answer}'\n")
    harness.chmod(0o755)
    for name, value in OF_THE_USER.items():
        monkeypatch.setenv(name, value)
    return harness


def names_in(file):
    return {line.partition("=")[0] for line in file.read_text().splitlines()}


@pytest.mark.parametrize(("workload", "command"), [("operation", "measure"), ("cold", "timed")])
def test_the_users_variables_do_not_reach_a_timed_process(harness, tmp_path, workload, command):
    runner = HarnessRunner(Workspace(str(tmp_path / "work")), str(harness), tmp_path, 60)
    cores = sorted(os.sched_getaffinity(0))
    runner.measure({"workload": workload, "corpus": "c", "cores": cores, "warmup": 0, "samples": 2})
    assert names_in(tmp_path / f"{command}.env") & {*OF_THE_USER, "HOME", "LC_ALL"} == {"LC_ALL"}


def test_nor_do_they_reach_the_code_that_answers_a_known_answer_file(harness, tmp_path):
    put(harness, tmp_path / "module.so", "toy", [])
    assert names_in(tmp_path / "check-signed.env") & {*OF_THE_USER, "LC_ALL"} == {"LC_ALL"}


def test_libraries_are_found_where_the_build_found_them_and_never_in_the_working_folder(
    tmp_path, monkeypatch
):
    for folder in ("gcc", "openssl/lib64", "lib"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", f":gcc:{tmp_path}/gone:{tmp_path}/gcc:{tmp_path}/gcc/")
    monkeypatch.setenv("CMAKE_PREFIX_PATH", f"{tmp_path}/openssl:")
    assert timed_environment()["LD_LIBRARY_PATH"] == f"{tmp_path}/gcc:{tmp_path}/openssl/lib64"

    monkeypatch.delenv("LD_LIBRARY_PATH")
    monkeypatch.delenv("CMAKE_PREFIX_PATH")
    assert timed_environment() == {"PATH": "/bin:/usr/bin", "LC_ALL": "C"}


def test_what_else_a_shell_hands_down_is_put_back(tmp_path):
    shell = ["setarch", "--addr-no-randomize", "chrt", "--batch", "0", "nice", "-n", "5"]
    printed = subprocess.check_output([*shell, sys.executable, "-c", AS_AN_AGENT, tmp_path, AS_A_HARNESS])
    may_raise_priority = not subprocess.run(["nice", "nice", "-n", "-10", "true"], capture_output=True).stderr
    assert json.loads(printed) == [0, 0, os.SCHED_OTHER, 0 if may_raise_priority else os.nice(0) + 5]
