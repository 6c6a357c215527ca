import hashlib

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing import pyqrllib
from pqsigbench_testing.loaded_module import LoadedModule, ModuleError


def opened(height, seed=b""):
    return LoadedModule(build_module("qrllib"), f"xmss-qrl-h{height}", seed)


@pytest.mark.slow
@pytest.mark.parametrize("height", [4, 6])
def test_a_key_s_whole_life_is_that_of_a_qrl_wallet(height):
    package = pyqrllib.load()
    wallet = package.XmssFast(hashlib.shake_256(b"seed").digest(48), height)
    module = opened(height, b"seed")
    public_key, secret_key = module.keygen()
    assert public_key == bytes(wallet.getPK())

    for index in range(2**height):
        message = bytes([index]) * index
        # A copy of the bytes is the whole signer.
        secret_key = bytearray(secret_key)
        signature = module.sign(message, secret_key)
        assert signature == bytes(wallet.sign(message))
        assert package.XmssBase.verify(message, signature, public_key)
        assert module.signature_index(signature) == index

    spent = bytes(secret_key)
    with pytest.raises(ModuleError, match="signing failed"):
        module.sign(b"one too many", secret_key)
    assert secret_key == spent


def test_a_height_rejects_the_signatures_of_another():
    (signed,) = opened(4).sign_all([b"a"])
    assert opened(4).verify(signed)
    assert not opened(6).verify(signed)
    with pytest.raises(ModuleError, match="no index"):
        opened(6).signature_index(signed.signature)


def test_a_key_with_a_descriptor_that_qrllib_throws_at_is_only_rejected():
    module = opened(4)
    (signed,) = module.sign_all([b"a"])
    assert not module.verify(signed._replace(public_key=b"\xff\xff\xff" + signed.public_key[3:]))


@pytest.mark.parametrize("height", [2, 5, 20, "04"])
def test_other_heights_are_refused(height):
    with pytest.raises(ModuleError, match="h4 to xmss-qrl-h18, for even heights"):
        opened(height)
