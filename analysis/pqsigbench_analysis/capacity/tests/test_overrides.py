import os
import re

import pytest

from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.chain_files import find_chain, load_chain
from pqsigbench_analysis.capacity.overrides import load_overridden

CONFIGS = WORKFLOW / "configs"
FILE = """
target_tps: 5
block_interval_seconds: 1
block_bytes: {value: 1_000_000, status: live, source: genesis}
base_gas: 100
verification_gas: {value: {ml-dsa-44: 7}, source: a draft}
native: {scheme: ed25519, public_key_bytes: 32, signature_bytes: 64}
transactions: {pay: 0.5, v1.2=call: {share: 0.5, base_bytes: 9}}
"""


@pytest.fixture
def overridden(tmp_path):
    (file := tmp_path / "mine.yml").write_text(FILE)
    return lambda *overrides: load_overridden(file, CONFIGS, overrides)


@pytest.mark.parametrize(
    ("overrides", "old", "new"),
    [
        (["block_bytes=2,000,000"], "1_000_000", "2e6"),
        ([" block_bytes = 2e6 "], "1_000_000", "2e6"),
        (["block_bytes=5", "block_bytes=2e6"], "1_000_000", "2e6"),
        (["block_bytes=null"], "block_bytes", "#"),
        (["threads=null"], "", ""),
        (["validation_share=25%"], "target", "validation_share: 1/4\ntarget"),
        (["key_location=Chain"], "target", "key_location: chain\ntarget"),
        (["accepted_schemes=[falcon-512, mayo-1]"], "target", "accepted_schemes: falcon-512 mayo-1\ntarget"),
        (["native.signature_bytes=65"], "64", "65"),
        (["verification_gas.falcon-512=3"], "44: 7", "44: 7, falcon-512: 3"),
        (["verification_gas={falcon-512: 3}"], "ml-dsa-44: 7", "falcon-512: 3"),
        (["transactions.pay.base_bytes=3"], "pay: 0.5", "pay: {share: 0.5, base_bytes: 3}"),
        (["transactions.v1.2=call.base_bytes=3"], "bytes: 9", "bytes: 3"),
        (
            ["transactions.pay=null", "transactions.v1.2=call=1"],
            "pay: 0.5, v1.2=call: {share: 0.5",
            "v1.2=call: {share: 1",
        ),
        (["transactions.pay=0.25", "transactions.new=0.25"], "pay: 0.5", "pay: 0.25, new: 0.25"),
    ],
)
def test_an_override_gives_what_the_edited_file_would(overridden, tmp_path, overrides, old, new):
    changed = overridden(*overrides)
    (tmp_path / "mine.yml").write_text(FILE.replace(old, new))
    edited = load_chain(tmp_path / "mine.yml", CONFIGS)
    assert changed.model_dump(warnings=False) == edited.model_dump(warnings=False)
    assert changed.model_fields_set == edited.model_fields_set


def test_a_changed_rule_loses_its_source_and_the_chain_its_plain_name(overridden):
    chain = overridden("block_bytes=5", "block_bytes=9")
    stated = dict(chain.stated())
    assert stated["block_bytes"] == {"value": 9, "status": "hypothetical", "source": "--set"}
    assert stated["verification_gas"]["source"] == "a draft"
    assert (chain.title, overridden().title) == ("mine with block_bytes=9", "mine")
    assert overridden("name=Other").title == "Other"


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("blok_bytes=1", "--set blok_bytes: unknown key. Did you mean 'block_bytes'?"),
        ("blok_bytes=null", "--set blok_bytes: unknown key. Did you mean 'block_bytes'?"),
        ("block_bytes=2MB", "--set block_bytes: '2MB' is not a number. Write it like 10000"),
        ("target_tps=1.500", "--set target_tps: '1.500' may mean thousands or a fraction. Write 1500 or 1.5"),
        ("threads=0", "--set threads: Input should be greater than or equal to 1"),
        ("key_location=disk", "--set key_location: Input should be 'transaction', 'chain' or 'cache'"),
        ("block_bytes: 5", "--set block_bytes: 5: write KEY=VALUE, such as"),
        ("=5", "write KEY=VALUE"),
        ("block_bytes=", "--set block_bytes: has no value. Give one. --set KEY=null removes a key."),
        ("native={a", "--set native: expected ',' or '}'"),
        ("threads=1\nshards: 2", "--set threads: it is not one value. Write the value as in a chain file."),
        ("block_bytes.most=2", "--set block_bytes.most: block_bytes has no keys. Set it whole"),
        ("native.scheme=null", "--set native.scheme: this key is required"),
        ("cosigner=ed2551", "--set cosigner: 'ed2551' is no classical scheme. Did you mean 'ed25519'?"),
        (
            "transactions.pai.base_bytes=1",
            "transactions.pai: the chain has no such kind of transaction. Did you",
        ),
        ("transactions.pay=0.9", "--set transactions: the shares add up to 1.4. Make them add up to 1"),
        ("vote_checks_per_block=2", "--set: vote_checks_per_block needs validators. Add it"),
    ],
)
def test_a_bad_override_names_the_key_and_the_fix(overridden, override, message):
    with pytest.raises(UserError, match=re.escape(message)):
        overridden(override)


def test_a_contradiction_says_how_to_remove_a_key(overridden):
    with pytest.raises(UserError, match=r"keys_per_transaction: 1.*--set KEY=null removes a key"):
        overridden("key_location=chain", "keys_per_transaction=1")


def test_a_pipe_is_not_taken_for_an_empty_file(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(UserError, match="Save it as a file"):
        load_overridden(pipe, CONFIGS, ["target_tps=5"])


def test_an_empty_required_key_is_named_once(tmp_path):
    (file := tmp_path / "mine.yml").write_text(FILE.replace("ed25519", ""))
    with pytest.raises(UserError, match=r"mine.yml:7: native.scheme: this key is required"):
        load_chain(file, CONFIGS)


def test_a_chain_is_a_file_or_else_a_study_s_or_else_a_shipped_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("chains", "near"):
        (tmp_path / folder).mkdir()
    for name in ("bitcoin", "chains/Solana.yaml"):
        (tmp_path / name).touch()
    found = [find_chain(name, tmp_path).resolve() for name in ("bitcoin", "solana", "NEAR")]
    assert found == [tmp_path / "bitcoin", tmp_path / "chains/Solana.yaml", CONFIGS / "chains/near.yml"]


@pytest.mark.parametrize(("typed", "hint"), [("etherium", "Did you mean 'ethereum'"), ("a/b.yml", "")])
def test_an_unknown_chain_lists_the_shipped_ones(tmp_path, typed, hint):
    with pytest.raises(UserError, match=f"is no file, and no chain's name. {hint}.*algorand, bitcoin, comet"):
        find_chain(typed, tmp_path)
