"""Our spends in Bitcoin Core's interpreter, called directly and through the workload."""

import ctypes
import json
import os
import subprocess
from ctypes import c_char_p, c_size_t, c_uint64, c_void_p

import pytest
from bitcoin.core import CMutableTransaction, CScriptWitness, CTransaction, CTxInWitness, CTxWitness, Hash160

from pqsigbench.local import build_harness, build_module
from pqsigbench_testing.loaded_module import LoadedModule

ECDSA = ("libsecp256k1", "ecdsa")
FALCON = ("liboqs", "Falcon-512")
FAILED_CHECKSIG = "Signature must be zero for failed CHECK(MULTI)SIG operation"
FAILED_KEY_HASH = "Script failed an OP_EQUALVERIFY operation"


class Core:
    def __init__(self):
        self.library = library = ctypes.CDLL(str(build_module("bitcoin-core")))
        library.pqsb_core_read.argtypes = (c_char_p, c_size_t, c_uint64, c_char_p)
        library.pqsb_core_read.restype = c_void_p
        library.pqsb_core_check.restype = library.pqsb_core_verify_script.restype = c_char_p
        library.pqsb_core_start()

    def read(self, spend):
        raw, key_hash = bytes.fromhex(spend["transaction"]), bytes.fromhex(spend["coin_key_hash"])
        return c_void_p(self.library.pqsb_core_read(raw, len(raw), spend["coin_value"], key_hash))

    def refusals(self, spend, module):
        """Those of the full VerifyScript and of the interpreter with the module. Empty for none."""
        read = self.read(spend)
        assert read
        whole = self.library.pqsb_core_verify_script(read) or b""
        lifted = self.library.pqsb_core_check(read, ctypes.byref(module.scheme)) or b""
        self.library.pqsb_core_free(read)
        return whole.decode(), lifted.decode()


@pytest.fixture(scope="module")
def core():
    return Core()


def harness(*arguments):
    return subprocess.run([build_harness(), *arguments], capture_output=True, text=True, check=False)


def signed_spends(implementation, algorithm):
    path = build_module(implementation)
    options = ["--module", path, "--algorithm", algorithm, "--block-weight", "20000", "--senders", "4"]
    return json.loads(harness("block", "spends", *options).stdout)["spends"], LoadedModule(path, algorithm)


def witness_of(spend):
    return CTransaction.deserialize(bytes.fromhex(spend["transaction"])).wit.vtxinwit[0].scriptWitness.stack


def altered(spend, witness=None, extra_payment=0, script=b""):
    read = CTransaction.deserialize(bytes.fromhex(spend["transaction"]))
    transaction = CMutableTransaction.from_tx(read)
    transaction.vout[0].nValue += extra_payment
    transaction.vin[0].scriptSig = script
    transaction.wit = CTxWitness([CTxInWitness(CScriptWitness(witness or witness_of(spend)))])
    return spend | {"transaction": transaction.serialize().hex()}


def flipped(content, place):
    changed = bytearray(content)
    changed[place] ^= 2
    return bytes(changed)


def forgeries_of(spend):
    signature, key = witness_of(spend)
    return [
        (altered(spend, [flipped(signature, 20), key]), FAILED_CHECKSIG),
        (altered(spend, [flipped(signature, -1), key]), FAILED_CHECKSIG),
        (altered(spend, extra_payment=1), FAILED_CHECKSIG),
        (spend | {"coin_value": spend["coin_value"] + 1}, FAILED_CHECKSIG),
        (altered(spend, [signature, flipped(key, 20)]), FAILED_KEY_HASH),
        (spend | {"coin_key_hash": "11" * 20}, FAILED_KEY_HASH),
        (altered(spend, [b"", key]), "false/empty top stack element"),
        (altered(spend, [b"\1", signature, key]), "Witness program hash mismatch"),
        (altered(spend, script=b"\x51"), "Witness requires empty scriptSig"),
    ]


def test_the_full_verify_script_accepts_our_ecdsa_spends_and_rejects_altered_ones(core):
    spends, module = signed_spends(*ECDSA)
    assert len(spends) == 35
    for spend in spends:
        assert altered(spend) == spend
        assert core.refusals(spend, module) == ("", "")
        for forgery, reason in forgeries_of(spend):
            whole, lifted = core.refusals(forgery, module)
            assert reason in whole
            assert lifted == whole


def test_a_falcon_spend_holds_only_with_the_limit_on_elements_lifted(core):
    spends, module = signed_spends(*FALCON)
    assert core.refusals(spends[0], module) == ("Push value size limit exceeded", "")
    for forgery, reason in forgeries_of(spends[0]):
        assert reason in core.refusals(forgery, module)[1]


def test_a_key_of_another_length_never_reaches_the_module(core):
    spends, module = signed_spends(*ECDSA)
    calls = []
    module.scheme.verify = type(module.scheme.verify)(lambda *arguments: calls.append(arguments) or 0)
    short = altered(spends[0], [witness_of(spends[0])[0], b"\2"]) | {"coin_key_hash": Hash160(b"\2").hex()}
    assert core.refusals(short, module)[1] == FAILED_CHECKSIG
    assert not calls


def test_only_a_whole_transaction_is_read(core):
    spend = signed_spends(*ECDSA)[0][0]
    for transaction in (spend["transaction"][:-2], spend["transaction"] + "00"):
        assert not core.read(spend | {"transaction": transaction})


@pytest.fixture
def run_job(tmp_path):
    def run(command, scheme, **changes):
        job = {
            "format": 1,
            "module": str(build_module(scheme[0])),
            "algorithm": scheme[1],
            "interpreter": str(build_module("bitcoin-core")),
            "corpus": str(tmp_path / "corpus"),
            "seed": 1,
            "round": 0,
            "first_sample": 0,
            "samples": 40,
            "warmup": 2,
            "cores": sorted(os.sched_getaffinity(0)),
            "workload": "bitcoin-core",
            "parameters": {"block_weight": 20_000, "senders": 4},
        }
        (tmp_path / "job.json").write_text(json.dumps(job | changes))
        return harness(command, tmp_path / "job.json")

    return run


@pytest.mark.parametrize(("scheme", "spends"), [(ECDSA, 35), (FALCON, 9)])
def test_the_workload_times_both_checks(run_job, scheme, spends):
    assert run_job("prepare", scheme).returncode == 0
    result = json.loads(run_job("measure", scheme).stdout)
    assert {name: len(series["ns"]) for name, series in result["series"].items()} == {"core": 42, "own": 42}
    assert result["facts"]["distinct_inputs"] == spends
    assert result["facts"]["interpreter"].startswith("Bitcoin Core 26.0, ")


def test_a_module_that_rejects_the_spends_is_at_fault(run_job):
    run_job("prepare", ECDSA)
    for command in ("prepare", "measure"):
        done = run_job(command, ("libsecp256k1", "schnorr"))
        assert done.returncode == 1
        assert "rejects signatures" in done.stderr


@pytest.mark.parametrize(
    ("read", "check", "cause"),
    [
        ("0", "0", "cannot read a spend"),
        ('""', '"no"', "refuses spend 0, which we accept: no"),
        ('""', "0", "accepts a spend with a changed"),
    ],
)
def test_a_faulty_interpreter_is_not_the_schemes_fault(run_job, tmp_path, read, check, cause):
    answers = {"start": '""', "read": read, "check": check, "free": "0"}
    source = "".join(f"char* pqsb_core_{name}() {{ return {answer}; }}" for name, answer in answers.items())
    faulty = tmp_path / "faulty.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", faulty], input=source, text=True, check=True)
    done = run_job("prepare", ECDSA, interpreter=str(faulty))
    assert done.returncode == 5
    assert cause in done.stderr


def test_the_job_must_name_the_interpreter(run_job):
    assert "'interpreter'" in run_job("prepare", ECDSA, interpreter=None).stderr
    not_core = str(build_module(ECDSA[0]))
    assert "does not export pqsb_core_start" in run_job("prepare", ECDSA, interpreter=not_core).stderr
