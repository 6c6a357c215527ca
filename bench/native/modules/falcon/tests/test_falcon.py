"""Every build of the Falcon verifier, against liboqs, its known answers and Bouncy Castle."""

import functools
import hashlib
import json
import platform
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pqsigbench_testing
from pqsigbench.building.builder import Builder
from pqsigbench.hosts.connection import connect
from pqsigbench.local import UnsupportedError, build_module
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.falcon_cases import RULES
from pqsigbench_testing.falcon_maker import CODE_AT, FalconMaker
from pqsigbench_testing.hosts import arm_host, load_inventory, write_inventory
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError
from pqsigbench_testing.native.tools import CheckFailedError, build, configure
from pqsigbench_testing.nist_records import file_text, nist_records
from pqsigbench_testing.pinned import pinned_source, suits_this_processor, with_falcon_wide
from pqsigbench_testing.unavailable import unavailable

AVX2 = ["avx2", "bmi1", "bmi2"]
AVX512 = [*AVX2, "avx512f", "avx512bw"]
AVX512_FLAGS = ["-mavx512f", "-mavx512bw"]
BUILDS = [
    *filter(suits_this_processor, ("falcon-builtin", "falcon-builtin-avx512", "falcon-builtin-portable"))
]
IMPLEMENTATIONS = [*BUILDS, pytest.param("falcon-wide", marks=pytest.mark.slow)]
BACKENDS = {
    "falcon-builtin": {"x86_64": "avx2", "aarch64": "neon"}.get(platform.machine()),
    "falcon-builtin-avx512": "avx512",
    "falcon-builtin-portable": "portable",
    "falcon-wide": "portable",
}
ALGORITHMS = {"Falcon-512": 512, "Falcon-1024": 1024, "Falcon-padded-512": 512, "Falcon-padded-1024": 1024}


@functools.cache
def module_of(name):
    try:
        return build_module(name, with_falcon_wide())
    except UnsupportedError as error:
        unavailable(str(error))


def liboqs(algorithm):
    return LoadedModule(build_module("liboqs"), algorithm)


def run(*command, text=None):
    done = subprocess.run(
        [str(word) for word in command], input=text, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def definitions(features, flags=()):
    return {"PQSB_CPU_FEATURES": ";".join(features), "PQSB_FLAGS": ";".join(flags)}


def signed_message(algorithm, signed):
    """The form of NIST's files."""
    signature = signed.signature
    if "padded" in algorithm:
        return signature + signed.message
    tail = bytes([signature[0] - 0x10]) + signature[CODE_AT:]
    return len(tail).to_bytes(2, "big") + signature[1:CODE_AT] + signed.message + tail


@functools.cache
def known_answers(algorithm):
    """All 100 records, which liboqs makes again. Its source has their digest."""
    records = nist_records(liboqs(algorithm), 100)
    text = file_text(records, functools.partial(signed_message, algorithm))
    digests = json.loads((pinned_source("liboqs").folder / "tests/KATs/sig/kats.json").read_text())
    assert hashlib.sha256(text.encode()).hexdigest() == digests[algorithm]["all"]
    return [record.signed for record in records]


@functools.cache
def cases_of_rules(degree):
    maker = FalconMaker(degree)
    return [(rule.__name__, signed, valid) for rule in RULES for signed, valid in rule(maker)]


@functools.cache
def signed_by_bouncy_castle(degree):
    return bouncy_castle.sign(f"falcon-{degree}", [bytes(range(length)) for length in range(0, 256, 25)])


def mutated(signed, generator):
    field = generator.choice([name for name in signed._fields if getattr(signed, name)])
    data = bytearray(getattr(signed, field))
    data[generator.randrange(len(data))] ^= 1 << generator.randrange(8)
    return signed._replace(**{field: bytes(data)})


@functools.cache
def cases(algorithm):
    """Inputs with liboqs's verdicts, which are also those that the inputs were made to get."""
    degree, reference, generator = ALGORITHMS[algorithm], liboqs(algorithm), random.Random(algorithm)
    # The padded schemes run the same code, so they take only the inputs that could tell them apart.
    padded = "padded" in algorithm
    lengths = [0] if padded else [*range(280), 20_000]
    honest = {
        "known answer": known_answers(algorithm),
        "Bouncy Castle": signed_by_bouncy_castle(degree),
        "message length": reference.sign_all([generator.randbytes(length) for length in lengths]),
    }
    made = [(name, signed, True) for name, group in honest.items() for signed in group]
    made += [("other message", signed.with_other_message(), False) for _, signed, _ in made[::5]]
    made += [case for case in cases_of_rules(degree) if not padded or case[0] == "padding"]
    assert [name for name, signed, valid in made if reference.verify(signed) != valid] == []
    # Many stay valid, since these norms leave room for a changed coefficient.
    changed = [mutated(signed, generator) for _, signed, valid in made if valid]
    return made + [("flipped bit", signed, reference.verify(signed)) for signed in changed]


def assert_same_verdicts_as_liboqs(ask, backend):
    for algorithm in ALGORITHMS:
        inputs = json.dumps([[field.hex() for field in signed] for _, signed, _ in cases(algorithm)])
        answer = json.loads(ask(algorithm, inputs))
        assert (answer["backend"], answer["failure"]) == (backend, None)
        for way, verdicts in answer["verdicts"].items():
            pairs = enumerate(zip(cases(algorithm), verdicts, strict=True))
            differing = [(place, name) for place, ((name, _, valid), verdict) in pairs if verdict != valid]
            assert differing == [], f"{algorithm}, {way}"


@pytest.mark.parametrize("name", BUILDS)
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_it_accepts_every_known_answer(name, algorithm):
    module = LoadedModule(module_of(name), algorithm)
    assert [module.verify(signed) for signed in known_answers(algorithm)] == [True] * 100
    assert not any(module.verify(signed.with_other_message()) for signed in known_answers(algorithm))


@pytest.mark.slow
@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_verdicts_equal_liboqs_s(name):
    command = [sys.executable, "-m", "pqsigbench_testing.verdicts", module_of(name)]
    assert_same_verdicts_as_liboqs(
        lambda algorithm, inputs: run(*command, algorithm, text=inputs), BACKENDS[name]
    )


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_authors_code_has_the_same_verdicts_and_known_answers(algorithm):
    module = LoadedModule(build_module("algorand-falcon"), algorithm)
    assert [name for name, signed, valid in cases(algorithm) if module.verify(signed) != valid] == []
    assert [record.signed for record in nist_records(module, 100)] == known_answers(algorithm)


@pytest.mark.slow
def test_verdicts_equal_liboqs_s_with_neon_on_the_aarch64_host(tmp_path):
    with arm_host(tmp_path / "host") as server:
        (host,) = load_inventory(write_inventory(tmp_path / "hosts.yml", {"arm": server.variables}))
        with connect(host) as agent:
            module = (
                Builder(with_falcon_wide(), host, agent, agent.describe(), print).build("falcon-builtin").path
            )
        shutil.copytree(Path(pqsigbench_testing.__file__).parent, server.home / "pqsigbench_testing")
        command = shlex.join(
            ["env", f"PYTHONPATH={server.home}", "python3", "-m", "pqsigbench_testing.verdicts", module]
        )
        assert_same_verdicts_as_liboqs(
            lambda algorithm, inputs: run(*host.ssh_command, f"{command} {algorithm}", text=inputs), "neon"
        )


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="it needs a compiler for x86-64")
def test_the_avx512_build_compiles_and_asks_for_its_instructions():
    module = build("falcon-avx512-module", "modules/falcon", definitions(AVX512, AVX512_FLAGS)) / "module.so"
    assert b"avx512f avx512bw" in module.read_bytes()
    assert "vprolq" in run("objdump", "--disassemble", module)


@pytest.mark.parametrize(
    ("features", "flags", "message"),
    [
        (["avx2", "bmi1"], [], "The optimised Falcon needs avx2"),
        (AVX2, AVX512_FLAGS, "This Falcon needs avx2, bmi1, bmi2, avx512f"),
    ],
)
def test_an_optimised_build_never_falls_back_to_other_code(features, flags, message, tmp_path):
    with pytest.raises(CheckFailedError, match=message):
        configure("modules/falcon", tmp_path, definitions(features, flags))


@pytest.mark.parametrize("name", IMPLEMENTATIONS)
def test_it_imports_nothing_that_could_allocate(name):
    lines = run("nm", "--dynamic", "--undefined-only", module_of(name)).splitlines()
    imported = {symbol.partition("@")[0] for kind, symbol in map(str.split, lines) if kind == "U"}
    harmless = {
        "memchr",
        "memcmp",
        "memcpy",
        "memmove",
        "memset",
        "strlen",
        "__popcountdi2",
        "__memcpy_chk",
        "__memset_chk",
        "__stack_chk_fail",
        "__stack_chk_guard",
    }
    assert "memcpy" in imported or "__memcpy_chk" in imported
    assert imported <= harmless


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_it_only_verifies_and_declares_liboqs_s_sizes(algorithm):
    ours, theirs = (
        LoadedModule(module_of("falcon-builtin-portable"), algorithm).scheme,
        liboqs(algorithm).scheme,
    )
    assert (ours.public_key_bytes, ours.max_signature_bytes) == (
        theirs.public_key_bytes,
        theirs.max_signature_bytes,
    )
    assert not ours.keygen
    assert not ours.sign
    assert bool(ours.verify_signed_message) == bool(theirs.verify_signed_message)


@pytest.mark.parametrize("name", ["falcon-builtin-portable", "algorand-falcon"])
@pytest.mark.parametrize("algorithm", ["Falcon-512", "Falcon-1024"])
def test_signed_messages_are_judged_as_liboqs_judges_them(name, algorithm):
    ours, reference = LoadedModule(module_of(name), algorithm), liboqs(algorithm)
    for signed in reference.sign_all([b"", b"a message"]):
        whole = signed_message(algorithm, signed)
        flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(60)]
        too_long = signed_message(algorithm, signed._replace(signature=signed.signature * 2))
        for candidate in (whole, whole[:-1], whole + b"\0", whole[: CODE_AT + 1], b"", too_long, *flipped):
            verdicts = {
                each.verify_signed_message(candidate, signed.message, signed.public_key)
                for each in (ours, reference)
            }
            assert verdicts == {candidate == whole}


@pytest.mark.parametrize("algorithm", ["Falcon-512", "Falcon-1024"])
def test_the_module_holds_the_first_known_answer_and_notices_another(algorithm, tmp_path):
    key, message, signature = nist_records(liboqs(algorithm), 1)[0].signed
    binary = module_of("falcon-builtin-portable").read_bytes()
    assert all(field in binary for field in (key, message, signature))
    damages = {
        "was refused": (key, key[:100] + b"\xff" * 4 + key[104:]),
        "misjudged": (signature, signature[:1] + signature[:0:-1]),
    }
    for words, (field, damaged) in damages.items():
        (tmp_path / words).write_bytes(binary.replace(field, damaged))
        assert words in LoadedModule(tmp_path / words, algorithm).known_answer_failure()


def test_other_algorithms_and_interface_versions_are_refused(monkeypatch):
    with pytest.raises(ModuleError, match="has only Falcon-512"):
        LoadedModule(module_of("falcon-builtin-portable"), "FN-DSA-512")
    monkeypatch.setattr("pqsigbench_testing.loaded_module.ABI_VERSION", 0)
    with pytest.raises(ModuleError, match="another version"):
        LoadedModule(module_of("falcon-builtin-portable"), "Falcon-512")
