import pytest

from pqsigbench.local import build_module
from pqsigbench_testing.altered_module import with_altered_constant
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError

RFC_8032_FIRST_KEY_START = bytes.fromhex("d75a980182b10ab7")


@pytest.fixture
def path():
    return build_module("libsodium")


def test_known_answers_hold(path):
    assert LoadedModule(path, "ed25519").known_answer_failure() is None


def test_another_key_fails_the_known_answers(path, tmp_path):
    altered = with_altered_constant(path, RFC_8032_FIRST_KEY_START, tmp_path)
    assert "vector 1 was not reproduced" in LoadedModule(altered, "ed25519").known_answer_failure()


def test_keys_come_from_the_seed(path):
    first, again, other = (LoadedModule(path, "ed25519", seed).keygen() for seed in (b"a", b"a", b"b"))
    assert first == again != other


def test_only_the_signature_itself_is_accepted(path):
    module = LoadedModule(path, "ed25519")
    (signed,) = module.sign_all([b"message"])
    assert module.verify(signed)
    assert not module.verify(signed.with_other_message())
    assert not module.verify(signed.with_flipped_signature_bit())
    assert not module.verify(signed._replace(signature=signed.signature + b"\0"))


def test_an_unknown_algorithm_is_refused(path):
    with pytest.raises(ModuleError, match="only the algorithm"):
        LoadedModule(path, "ed448")
