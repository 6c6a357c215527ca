"""Our spends, as python-bitcoinlib reads them."""

import pytest
from bitcoin.core import CheckTransaction, CTransaction, Hash160
from bitcoin.core.key import CPubKey
from bitcoin.core.script import (
    SIGHASH_ALL,
    SIGVERSION_WITNESS_V0,
    IsLowDERSignature,
    SignatureHash,
)
from bitcoin.wallet import P2WPKHBitcoinAddress


def read_independently(spend):
    """Returns the spend's digest, signature and key, once the library agrees with all that we say of it."""
    raw = bytes.fromhex(spend["transaction"])
    transaction = CTransaction.deserialize(raw)
    CheckTransaction(transaction)
    assert transaction.serialize() == raw
    assert (len(transaction.vin), len(transaction.vout)) == (1, 2)
    assert all(output.scriptPubKey.is_witness_v0_keyhash() for output in transaction.vout)
    assert transaction.calc_weight() == spend["weight"]

    signature, key = transaction.wit.vtxinwit[0].scriptWitness.stack
    assert signature[-1] == SIGHASH_ALL
    assert Hash160(key).hex() == spend["coin_key_hash"]
    script_code = P2WPKHBitcoinAddress.from_bytes(0, Hash160(key)).to_redeemScript()
    digest = SignatureHash(
        script_code, transaction, 0, SIGHASH_ALL, spend["coin_value"], SIGVERSION_WITNESS_V0
    )
    assert digest.hex() == spend["digest"]
    return digest, signature[:-1], key


def test_library_accepts_our_ecdsa_spends(block_commands):
    spends = block_commands("ecdsa-secp256k1").run("spends", "--block-weight", 100_000, "--senders", 8)[
        "spends"
    ]
    weights = {}
    for spend in spends:
        digest, signature, key = read_independently(spend)
        assert IsLowDERSignature(signature)
        assert CPubKey(key).verify(digest, signature)
        assert not CPubKey(key).verify(digest[::-1], signature)
        weights[len(signature)] = spend["weight"]
    assert weights[71] == 562


@pytest.mark.parametrize(
    ("scheme", "weight", "count"), [("falcon-padded-512", 2025, 1975), ("ml-dsa-44", 4194, 953)]
)
def test_full_block_holds_the_worked_number_of_spends(block_commands, scheme, weight, count):
    spends = block_commands(scheme).run("spends")["spends"]
    assert [spend["weight"] for spend in spends] == [weight] * count
    read_independently(spends[-1])
