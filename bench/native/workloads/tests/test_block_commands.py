import hashlib
import os
import struct

import pytest

GENESIS_HASH = "c61d8920e8cf69c388bc2ff68105714dd07012ff5772a76a189ddcbdbf5736b8"


def rehashed(block):
    return block[:44] + hashlib.sha3_256(block[:44] + block[76:]).digest() + block[76:]


def with_u64(block, offset, value):
    return block[:offset] + struct.pack("<Q", value) + block[offset + 8 :]


@pytest.mark.parametrize(
    ("scheme", "size"),
    [
        ("ml-dsa-44", 5_092_084),
        ("ml-dsa-65", 7_261_084),
        ("ml-dsa-87", 9_859_084),
        ("haetae-120", 3_506_084),
        ("hawk-512", 2_651_084),
        ("hawk-1024", 6_149_084),
    ],
)
def test_published_block_has_its_size_and_tampering_fails_twice_over(block_commands, tmp_path, scheme, size):
    commands, path = block_commands(scheme), tmp_path / "block"
    written = commands.run("write", path)
    block = path.read_bytes()
    assert len(block) == size
    assert block[4:36].hex() == GENESIS_HASH
    assert block == rehashed(block)
    assert commands.run("validate", path) == written

    tampered = bytearray(block)
    tampered[-400] ^= 1
    path.write_bytes(tampered)
    assert commands.error("validate", path).endswith("the block's hash does not match its contents")
    path.write_bytes(rehashed(tampered))
    for threads in (1, 3):
        refusal = commands.error("validate", path, "--threads", threads)
        assert refusal == f"{path} is refused: transaction 999: the signature does not verify"


def test_falcon_block_sums_real_signature_lengths(block_commands, tmp_path):
    block_commands("falcon-512").run("write", tmp_path / "block")
    assert (tmp_path / "block").stat().st_size == pytest.approx(2_497_100, abs=500)


def test_the_seed_decides_the_block(block_commands, tmp_path):
    commands = block_commands("ml-dsa-44")
    first, again, other = (
        commands.run("write", tmp_path / "block", "--transactions", 3, "--seed", seed) for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("location", ["transaction", "chain", "cache"])
def test_account_chain_refuses_a_replay_and_overspending(block_commands, tmp_path, location):
    commands, path, accounts = block_commands("hawk-512"), tmp_path / "a b", tmp_path / "accounts"
    chain = [path, "--blocks", 3, "--accounts", accounts, "--key-location", location]
    written = commands.run("write", *chain, "--transactions", 6, "--senders", 4, "--payload-bytes", 68)
    assert [block["index"] for block in written["blocks"]] == [1, 2, 3]
    assert commands.run("validate", *chain) == written

    third = tmp_path / "a b.3"
    third.write_bytes(rehashed(third.read_bytes()[:76] + path.read_bytes()[76:]))
    assert (
        commands.error("validate", *chain) == f"{third} is refused: transaction 0: its nonce is already used"
    )

    accounts.write_bytes(with_u64(accounts.read_bytes(), 8 + 1024, 0))
    assert commands.error("validate", *chain).endswith("transaction 0: it spends more than the sender has")


def test_xmss_replaces_exhausted_keys_and_a_repeated_index_is_refused(block_commands, tmp_path):
    commands, path = block_commands("xmss-qrl-h4"), tmp_path / "block"
    written = commands.run("write", path, "--transactions", 20)
    assert commands.run("validate", path) == written

    block = path.read_bytes()
    first = block[84 : 84 + (len(block) - 84) // 20]
    path.write_bytes(rehashed(with_u64(block, 76, 21) + first))
    assert "transaction 20: its one-time index is not above" in commands.error("validate", path)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda block: b"", "is truncated"),
        (lambda block: block[:-1], "transaction 2: the block is truncated"),
        (lambda block: block + b"\0", "bytes follow the last transaction"),
        (lambda block: with_u64(block, 76, 2**62), "too short for the number of transactions"),
        (lambda block: with_u64(block, 84, 2**62), "transaction 0: the block is truncated, or a length"),
    ],
)
def test_damaged_file_is_refused(block_commands, tmp_path, damage, cause):
    commands, path = block_commands("ml-dsa-44"), tmp_path / "block"
    commands.run("write", path, "--transactions", 3)
    path.write_bytes(damage(path.read_bytes()))
    assert cause in commands.error("validate", path)


def test_block_over_the_limit_is_refused_unread(block_commands, tmp_path):
    commands, path = block_commands("ml-dsa-44"), tmp_path / "block"
    commands.run("write", path, "--transactions", 1)
    assert "over the size limit" in commands.error("validate", path, "--max-bytes", 1000)
    os.truncate(path, 2**40)
    assert f"({2**40} bytes, and --max-bytes is {2**31})" in commands.error("validate", path)


def test_mistakes_are_named(block_commands, tmp_path):
    commands, path = block_commands("ml-dsa-44"), tmp_path / "block"
    assert str(path) in commands.error("validate", path, status=5)
    assert "--accounts" in commands.error("write", path, "--key-location", "chain", status=5)
    assert "wallet" in commands.error("write", path, "--key-location", "wallet", status=5)
    assert "ask for fewer" in commands.error("write", path, "--transactions", 1_000_000, status=5)
    assert not path.exists()

    commands.run("write", path, "--transactions", 2)
    assert "another scheme" in block_commands("ml-dsa-65").error("validate", path)
