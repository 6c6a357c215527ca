"""Both builds of Hawk: their known answers, each other, Bouncy Castle, the published block, and AArch64."""

import csv
import functools
import hashlib
import json
import os
import random
import subprocess
from pathlib import Path

import pytest

from pqsigbench.local import UnsupportedError, build_harness, build_module
from pqsigbench.paths import WORKFLOW
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.arm_root import EMULATOR, arm_root
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError
from pqsigbench_testing.native import tools
from pqsigbench_testing.nist_records import nist_inputs, nist_record
from pqsigbench_testing.unavailable import unavailable

DIGESTS = Path(__file__).with_name("official_digests.csv")
BUILDS = ["builtin", "builtin-portable"]
both_builds = pytest.mark.parametrize("build", BUILDS)
both_sizes = pytest.mark.parametrize("scheme", ["hawk-512", "hawk-1024"])


def module_of(build):
    try:
        return build_module(build)
    except UnsupportedError as error:
        unavailable(str(error))


def messages_for(seed, count):
    generator = random.Random(seed)
    return [b"", *(generator.randbytes(generator.randrange(400)) for _ in range(count - 1))]


@functools.cache
def corpus(build, scheme):
    module = LoadedModule(module_of(build), scheme, b"corpus")
    return [signed for key in range(40) for signed in module.sign_all(messages_for(key, 5))]


def regenerated(module, official, discarded_seeds):
    """The SHA-256 of the record's text, and how often signing drew random bytes."""
    count = int(official["count"])
    inputs = (
        map(bytes.fromhex, (official["seed"], official["msg"])) if official["seed"] else nist_inputs(count)
    )
    seed_bytes = {"hawk-512": 24, "hawk-1024": 40}[official["scheme"]]
    seed, secret_key, signed, draws = nist_record(module, *inputs, [seed_bytes] * discarded_seeds)
    assert module.verify(signed)
    message, signed_message = signed.message, signed.message + signed.signature
    fields = {"count": count, "seed": seed, "mlen": len(message), "msg": message, "pk": signed.public_key}
    fields |= {"sk": secret_key, "smlen": len(signed_message), "sm": signed_message}
    text = "".join(
        f"{name} = {value if isinstance(value, int) else value.hex().upper()}\n"
        for name, value in fields.items()
    )
    return hashlib.sha256(text.encode()).hexdigest(), draws


@both_builds
@pytest.mark.parametrize(
    ("scheme", "origin", "records", "same_first_key"),
    [("hawk-512", "official", 100, 88), ("hawk-1024", "official", 100, 67), ("hawk-512", "retry", 2, None)],
)
def test_the_authors_records_are_regenerated_from_their_digests(
    build, scheme, origin, records, same_first_key
):
    lines = [line for line in DIGESTS.read_text().splitlines() if not line.startswith("#")]
    listed = [row for row in csv.DictReader(lines) if (row["scheme"], row["origin"]) == (scheme, origin)]
    assert [int(row["count"]) for row in listed] == list(range(records))
    module = LoadedModule(module_of(build), scheme)
    for official in listed:
        digest, signing_draws = regenerated(module, official, int(official["seed_draws"]) - 1)
        assert digest == official["sha256"], official
        assert (signing_draws > 2) == (origin == "retry")
    if same_first_key:
        # Any exact solver finds an earlier key in the other records.
        assert sum(regenerated(module, row, 0)[0] == row["sha256"] for row in listed) == same_first_key


@both_builds
@both_sizes
def test_module_reports_its_back_end_and_passes_its_known_answers(build, scheme):
    module = LoadedModule(module_of(build), scheme)
    assert module.scheme.backend == (b"avx2" if build == "builtin" else b"portable")
    assert module.known_answer_failure() is None


def test_other_algorithms_and_interface_versions_are_refused(monkeypatch):
    with pytest.raises(ModuleError, match="only hawk-512 and hawk-1024"):
        LoadedModule(module_of("builtin-portable"), "hawk-256")
    monkeypatch.setattr("pqsigbench_testing.loaded_module.ABI_VERSION", 0)
    with pytest.raises(ModuleError, match="another version"):
        LoadedModule(module_of("builtin-portable"), "hawk-512")


def test_optimised_build_never_falls_back_to_portable_code(tmp_path):
    with pytest.raises(tools.CheckFailedError, match="The optimised Hawk needs avx2"):
        tools.configure("modules/hawk", tmp_path, {"PQSB_CPU_FEATURES": "avx2;bmi1;bmi2"})


@both_sizes
def test_builds_make_the_same_keys_and_signatures(scheme):
    assert corpus("builtin", scheme) == corpus("builtin-portable", scheme)


def mutated(signed, generator):
    field = generator.choice(signed._fields)
    data = bytearray(getattr(signed, field))
    start = generator.randrange(len(data) or 1)
    # The interface takes a key's length for granted.
    changes = ["flip", "zero", "garble"] + ([] if field == "public_key" else ["cut", "extend"])
    change = generator.choice(changes) if data else "extend"
    if change == "flip":
        data[start] ^= 1 << generator.randrange(8)
    else:
        rest = len(data) - start
        tails = {"zero": bytes(rest), "garble": generator.randbytes(rest), "cut": b""}
        data[start:] = tails.get(change, data[start:] + b"\0")
    return signed._replace(**{field: bytes(data)})


@both_sizes
def test_builds_and_prepared_keys_accept_exactly_the_unchanged_input(scheme):
    modules = [LoadedModule(module_of(build), scheme) for build in BUILDS]
    generator = random.Random(scheme)
    for signed in corpus("builtin-portable", scheme):
        for candidate in (signed, *(mutated(signed, generator) for _ in range(10))):
            verdicts = {
                check(candidate) for module in modules for check in (module.verify, module.verify_prepared)
            }
            assert verdicts == {candidate == signed}, candidate


@pytest.mark.slow
@both_sizes
def test_bouncy_castle_accepts_our_signatures(scheme):
    ours = corpus("builtin-portable", scheme)
    changed = [ours[0].with_other_message(), ours[0].with_flipped_signature_bit()]
    assert bouncy_castle.verify(scheme, ours + changed) == [True] * len(ours) + [False, False]


@pytest.mark.slow
@both_sizes
def test_we_accept_bouncy_castles_signatures(scheme):
    theirs = bouncy_castle.sign(scheme, messages_for(scheme, 10))
    for build in BUILDS:
        module = LoadedModule(module_of(build), scheme)
        assert [module.verify(signed) for signed in theirs] == [True] * 10
        assert not any(module.verify(signed.with_other_message()) for signed in theirs)


@pytest.mark.parametrize(("scheme", "size"), [("hawk-512", 2_651_084), ("hawk-1024", 6_149_084)])
def test_published_block_has_the_published_size(scheme, size, tmp_path):
    job = {
        "format": 1,
        "module": str(module_of("builtin-portable")),
        "algorithm": scheme,
        "corpus": str(tmp_path / "corpus"),
        "seed": 1,
        "round": 0,
        "first_sample": 0,
        "samples": 1,
        "warmup": 0,
        "cores": [min(os.sched_getaffinity(0))],
        "workload": "transfer",
        "parameters": {"transactions": 1000},
    }
    job_file = tmp_path / "job.json"
    job_file.write_text(json.dumps(job))
    tools.run(build_harness(), "prepare", job_file)
    assert (
        json.loads(subprocess.check_output([build_harness(), "measure", job_file]))["facts"]["block_bytes"]
        == size
    )


@pytest.mark.slow
def test_known_answers_hold_on_emulated_aarch64():
    root = arm_root()
    definitions = {"PQSB_OPTIMISED": "OFF", "CMAKE_SYSROOT": str(root)} | tools.for_aarch64()
    folder = tools.build("hawk-aarch64-module", "modules/hawk", definitions)
    script = (
        "import sys; from pqsigbench_testing.loaded_module import LoadedModule\n"
        "for size in 512, 1024: print(LoadedModule(sys.argv[1], f'hawk-{size}').known_answer_failure())"
    )
    python = [EMULATOR, "-L", root, root / "usr/bin/python3", "-B"]
    output = tools.run(*python, "-c", script, folder / "module.so", PYTHONPATH=str(WORKFLOW / "bench"))
    assert output.split() == ["None", "None"]
