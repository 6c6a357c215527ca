"""What the modules around other people's libraries refuse, and the pin on Bouncy Castle."""

import subprocess

import pytest

from pqsigbench.local import build_module
from pqsigbench.paths import NATIVE
from pqsigbench_testing import bouncy_castle, loaded_module
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError

MODULES = [
    ("haetae-reference", "haetae-120"),
    ("qrllib", "xmss-qrl-h4"),
    ("fn-dsa", "fn-dsa-512"),
    ("ed25519-dalek", "ed25519"),
    ("slh-dsa", "slh-dsa-sha2-128f"),
    ("aws-lc", "ML-DSA-44"),
    ("blst", "bls12-381"),
    ("sqisign-rs", "sqisign-1"),
    ("algorand-falcon", "Falcon-512"),
]


@pytest.mark.parametrize(
    ("implementation", "algorithm", "start_of_answer", "difference"),
    [
        (*MODULES[0], b"a61b6659570a3373", "public key differs"),
        (*MODULES[0], b"024482a160380452", "signature was rejected"),
        (*MODULES[1], b"010200c25188b585", "public key differs"),
        (*MODULES[1], b"346540d361afd60d", "signatures differ"),
        (*MODULES[2], b"91807eec4fc11be2", "differ from the test vector"),
        (*MODULES[3], b"fc51cd8e6218a1a3", "public key differs"),
        (*MODULES[3], b"6291d657deec2402", "signature differs"),
        (*MODULES[7], b"594fa002bbf5cf84", "do not have the digest"),
        (*MODULES[8], b"da27fe8a462de730", "do not have the digest"),
        ("algorand-falcon", "Falcon-512-key-recovery", b"da27fe8a462de730", "do not have the digest"),
    ],
)
def test_a_known_answer_that_differs_is_reported(
    tmp_path, implementation, algorithm, start_of_answer, difference
):
    altered = with_altered_constant(build_module(implementation), start_of_answer, tmp_path)
    assert difference in LoadedModule(altered, algorithm).known_answer_failure()


@pytest.mark.parametrize(("implementation", "algorithm"), MODULES)
def test_another_algorithm_or_interface_version_is_refused(implementation, algorithm, monkeypatch):
    with pytest.raises(ModuleError, match=f"the module has {algorithm}"):
        LoadedModule(build_module(implementation), "no-such-scheme")
    monkeypatch.setattr(loaded_module, "ABI_VERSION", 0)
    with pytest.raises(ModuleError, match="another version of the interface"):
        LoadedModule(build_module(implementation), algorithm)


@pytest.mark.parametrize(("implementation", "algorithm"), MODULES[3:])
def test_only_the_signature_itself_is_accepted(implementation, algorithm):
    module = LoadedModule(build_module(implementation), algorithm)
    assert module.known_answer_failure() is None
    (signed,) = module.sign_all([b"message"])
    assert module.verify(signed)
    assert not module.verify(signed.with_other_message())
    assert not module.verify(signed.with_flipped_signature_bit())
    for signature in (b"", signed.signature[:-1], signed.signature + b"\0"):
        assert not module.verify(signed._replace(signature=signature))


@pytest.mark.parametrize(
    "module",
    [
        "haetae",
        "qrl",
        "fn-dsa",
        "ed25519-dalek",
        "slh-dsa",
        "aws-lc",
        "blst",
        "sqisign-rs",
        "algorand-falcon",
    ],
)
def test_a_source_that_is_something_else_is_refused(module, tmp_path):
    command = ["cmake", "-GNinja", NATIVE / "modules" / module, f"-DPQSB_SOURCE_DIR={tmp_path}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    assert "The source has no" in done.stderr


def test_a_jar_with_another_checksum_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(tmp_path))
    jar = tmp_path / "bouncy-castle" / f"bcprov-jdk18on-{bouncy_castle.VERSION}.jar"
    jar.parent.mkdir()
    jar.write_bytes(b"something else")
    with pytest.raises(RuntimeError, match="not the pinned"):
        bouncy_castle.checked_jar()
    assert not jar.exists()
