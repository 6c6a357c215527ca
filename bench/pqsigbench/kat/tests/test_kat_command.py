"""The command as a user types it, on real modules."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from pqsigbench.cli import main
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.kat import check
from pqsigbench.kat.records import KnownAnswer
from pqsigbench.kat.trials import trials_for
from pqsigbench.local import build_module
from pqsigbench.sources import fetch
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.pinned import pinned_source, shipped_catalogue
from pqsigbench_testing.submissions import assemble_mldsa_native, write_toy

MESSAGES = [b"", b"one message", b"another message" * 10]
OK = "ok. Records accepted: 3. Altered copies rejected: 8."


def write_rsp(path, everything, before, more=""):
    """`before` is how much of each signature stands before its message. None leaves the message out."""
    with path.open("w") as file:
        for count, (key, message, signature) in enumerate(everything):
            signed = signature if before is None else signature[:before] + message + signature[before:]
            fields = f"count = {count}\nmsg = {message.hex()}\npk = {key.hex()}\nsm = {signed.hex()}"
            print(f"{fields}\n{more}", file=file)
    return path


@pytest.fixture
def kat(capsys):
    def kat(*words):
        status = main(["kat", *map(str, words)])
        captured = capsys.readouterr()
        return status, captured.out + re.sub(r"(?m)^(building|waiting) .*\n", "", captured.err)

    return kat


@pytest.fixture(scope="module")
def haetae_signatures():
    return bouncy_castle.sign("haetae-120", MESSAGES)


@pytest.mark.parametrize("before", [0, 1474, None])
def test_bouncy_castle_s_records_hold(kat, tmp_path, haetae_signatures, before):
    file = write_rsp(tmp_path / "a file.rsp", haetae_signatures, before)
    assert kat("HAETAE-120", file) == (0, f"haetae-reference: {OK}\n")


@pytest.mark.parametrize(("scheme", "before"), [("haetae-120", 1474), ("slh-dsa-sha2-128f", None)])
def test_a_context_string_counts(kat, tmp_path, scheme, before):
    signatures = bouncy_castle.sign(scheme, MESSAGES[1:], context=b"testnet")
    status, output = kat(
        scheme, write_rsp(tmp_path / "a.rsp", signatures, before, f"ctx = {b'testnet'.hex()}")
    )
    assert (status, output.partition(": ")[2]) == (
        0,
        "ok. Records accepted: 2. Altered copies rejected: 8.\n",
    )

    status, output = kat(scheme, write_rsp(tmp_path / "a.rsp", signatures, before, "Domain = 74"))
    assert status == 1
    assert "No record holds." in output
    assert output.splitlines()[0].endswith("may change what was signed: Domain.")


def test_fn_dsa_takes_its_context_string_into_account(kat, tmp_path):
    signatures = LoadedModule(build_module("fn-dsa"), "fn-dsa-512").sign_all(MESSAGES[1:2])
    file = write_rsp(tmp_path / "a.rsp", signatures, None, "ctx = 00")
    status, output = kat("fn-dsa-512", file, "--implementation", "fn-dsa")
    assert (status, output.splitlines()[1]) == (1, "  count 0 (line 1) was rejected")


def test_liboqs_s_own_file_of_one_key_and_detached_signatures_holds(kat):
    file = pinned_source("liboqs").folder / "tests/KATs/sig_stfl/xmss/XMSS-SHA2_10_256.rsp"
    verdict = "liboqs: ok. Records accepted: 1. Altered copies rejected: 3.\n"
    assert kat("xmss-sha2-10-256", file, "--implementation", "liboqs") == (0, verdict)


def test_nist_s_vectors_hold_in_the_libraries_and_behind_an_adapter(kat, tmp_path, monkeypatch):
    liboqs = shipped_catalogue().sources["liboqs"]
    origin = liboqs.origin.model_copy(update={"subfolder": "liboqs/tests/ACVP_Vectors/ML-DSA-sigVer-FIPS204"})
    file = fetch(replace(liboqs, origin=origin, omit=())).folder / "internalProjection.json"
    entry = {"scheme": "ml-dsa-44", "flags": ["-Og"], **assemble_mldsa_native(tmp_path / "code")}
    use_submissions([entry], tmp_path, monkeypatch)

    for implementation in ("liboqs", "aws-lc", "ml-dsa-44-submission"):
        status, output = kat("ml-dsa-44", file, "--implementation", implementation)
        assert status == 0, output
        left_out, verdict = output.splitlines()
        assert "120 with another parameterSet" in left_out
        assert "15 with preHash = preHash" in left_out
        assert verdict.endswith("accepted: 3. Altered copies rejected: 11. Invalid records rejected: 12.")


def test_a_rejection_that_may_be_ours_is_not_credited_to_the_library(kat, tmp_path):
    (valid,) = LoadedModule(build_module("libsodium"), "ed25519").sign_all(MESSAGES[1:2])
    key, message, signature = (part.hex() for part in valid)
    invalid = [
        f"pk = {key}\nsig = {'00' * 64}",
        f"pk = {key}\nsig = {signature}00",
        f"pk = {key}\nsig = {signature[:-2]}",
        f"pk = {key}00\nsig = {signature}",
        f"pk = {key[:-2]}\nsig = {signature}",
    ]
    records = [f"pk = {key}\nsig = {signature}", *(f"{each}\nresult = invalid" for each in invalid)]
    (tmp_path / "a.rsp").write_text("".join(f"msg = {message}\n{each}\n\n" for each in records))
    assert kat("ed25519", tmp_path / "a.rsp", "--implementation", "libsodium") == (
        0,
        "libsodium: ok. Records accepted: 1. Altered copies rejected: 3. Invalid records rejected: 1."
        " Left out, as a signature above its longest may never reach the library: 1."
        " Left out, as a signature so short may never reach the library: 1."
        " Left out, as a key of another length cannot be passed to it: 2.\n",
    )


@pytest.mark.parametrize(
    ("answer", "code", "detached", "counts"),
    [
        ("rejected-long", check.Code.ADAPTER, True, False),
        ("rejected-short", check.Code.ADAPTER, True, True),
        ("rejected-long", check.Code.SUBMISSION, True, False),
        ("rejected-long", check.Code.SUBMISSION, False, True),
        ("rejected-long", check.Code.OURS, True, True),
        ("long-context", check.Code.OURS, True, False),
        ("no-message", check.Code.SUBMISSION, False, False),
    ],
)
def test_a_rejection_counts_only_where_the_module_passes_the_record_on(
    tmp_path, answer, code, detached, counts
):
    harness = tmp_path / "harness"
    harness.write_text(f"#!/bin/sh\necho {answer}\n")
    harness.chmod(0o755)
    record = KnownAnswer("0", 1, b"key", b"", b"signature", detached, valid=False)
    outcome = check.put(harness, tmp_path, "toy", trials_for([record]), code)
    assert (outcome.findings, len(outcome.answered), len(outcome.unasked)) == ([], counts, not counts)
    valid = trials_for([replace(record, valid=True)])[:1]
    (finding,) = check.put(harness, tmp_path, "toy", valid, code).findings
    assert ("was rejected" if counts else "does not hold, as") in finding


def test_a_file_of_signed_digests_is_refused_by_its_field(kat, tmp_path, haetae_signatures):
    status, output = kat(
        "haetae-120", write_rsp(tmp_path / "a.rsp", haetae_signatures, 0, "hashAlg = SHA2-512")
    )
    assert status == 2
    assert "3 with hashAlg = SHA2-512" in output


def test_each_wrong_record_is_named_up_to_a_limit(kat, tmp_path, haetae_signatures):
    wrong = [haetae_signatures[1].with_other_message()] * 12
    status, output = kat("haetae-120", write_rsp(tmp_path / "a.rsp", [*haetae_signatures, *wrong], 0))
    assert status == 1
    assert output.startswith("haetae-reference: FAILED\n  count 3 (line 16) was rejected\n")
    assert output.endswith("  count 12 (line 61) was rejected\n  and 2 more\n")


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["haetae-12"], "Did you mean 'haetae-120'?"),
        (["haetae-120", "--implementation", "haetae-ref"], "Did you mean 'haetae-reference'?"),
        (
            ["haetae-180"],
            "pk has 992 bytes, but a key of haetae-180 has 1472. That is the size for haetae-120.",
        ),
    ],
)
def test_a_mistaken_call_is_explained(kat, tmp_path, haetae_signatures, words, complaint):
    status, output = kat(*words, write_rsp(tmp_path / "a.rsp", haetae_signatures, 0))
    assert status == 2
    assert complaint in output


def use_submissions(entries, project, monkeypatch):
    (project / "configs/campaigns").mkdir(parents=True)
    (project / "configs/additions.yml").write_text(json.dumps({"submissions": entries}))
    monkeypatch.chdir(project)


@pytest.fixture
def toys(tmp_path, monkeypatch):
    """A project whose scheme `toy` has a good implementation and bad ones, and a file of the good one's."""
    faults = ["none", "does-not-compile", "crashes", "accepts-forgeries"]
    entries = [
        {
            "scheme": "toy",
            "implementation": fault,
            "folder": str(write_toy(tmp_path / fault, "split", variable=True, fault=fault)),
        }
        for fault in faults
    ]
    entries.append(entries[0] | {"implementation": "exotic", "cpu_features": ["no_such_feature"]})
    use_submissions(entries, tmp_path, monkeypatch)
    module = LoadedModule(build_module("none", load_catalogue(tmp_path / "configs")), "toy")
    return write_rsp(tmp_path / "toy.rsp", module.sign_all(MESSAGES), 16)


@pytest.mark.slow
def test_a_bad_implementation_fails_alone_and_with_its_cause(kat, toys):
    status, output = kat("toy", toys)
    assert status == 1
    for expected in (
        f"none: {OK}",
        "never_declared",
        "crashes: FAILED\n  it crashed (Aborted) while loading the module",
        "accepts-forgeries: FAILED\n  count 0 (line 1) with its signature altered was accepted",
        "count 1 (line 6) with its message altered was accepted",
        "count 1 (line 6) with its key altered was accepted",
        "exotic: skipped.",
    ):
        assert expected in output
    compiler, crash = (Path(log).read_text() for log in re.findall("The whole log is (.*)", output))
    assert "ninja: build stopped" in compiler
    assert "loading the module" in crash


@pytest.mark.slow
def test_records_under_a_context_string_are_no_verdict_on_a_scheme_without_one(kat, toys):
    toys.write_text(toys.read_text().replace("count = 1\n", "count = 1\nctx = 01\n"))
    status, output = kat("toy", toys, "--implementation", "none")
    assert status == 0
    assert output.endswith(
        "accepted: 2. Altered copies rejected: 5. Left out, as it takes no context string (ctx): 1.\n"
    )

    toys.write_text("context = 02\n" + toys.read_text())
    status, output = kat("toy", toys, "--implementation", "none")
    assert status == 2
    assert "none: skipped. Left out, as it takes no context string" in output


@pytest.mark.slow
def test_one_implementation_can_be_chosen_but_checking_none_is_no_success(kat, toys):
    assert kat("toy", toys, "--implementation", "None") == (0, f"none: {OK}\n")
    status, output = kat("toy", toys, "--implementation", "exotic")
    assert status == 2
    assert "Nothing was checked" in output


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        ("echo noise >&2; echo the cause >&2; exit 1", "it ended with status 1: the cause"),
        (
            "echo '[pqsigbench] judging line 3' >&2; kill -SEGV $$",
            "it crashed (Segmentation fault) while verifying count 0 (line 1) with its signature altered",
        ),
        ("exit 7", "it ended with status 7"),
        ("echo ok", "it ended after 1 of 4 answers"),
        ("exec sleep 600", "it did not finish within 1 s"),
    ],
)
def test_a_process_that_ends_early_or_never_is_a_finding(tmp_path, monkeypatch, script, finding):
    if "sleep" in script:
        monkeypatch.setattr(check, "SECONDS_TO_START", 0)
    harness = tmp_path / "harness"
    harness.write_text(f"#!/bin/sh\n{script}\n")
    harness.chmod(0o755)
    trials = trials_for([KnownAnswer("0", 1, b"key", b"message", b"signed message")])
    assert check.put(harness, tmp_path, "toy", trials).findings == [finding]
