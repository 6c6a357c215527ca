"""What a file says of its own records is heeded, in each layout and at each level."""

import json

import pytest

from pqsigbench.errors import UserError
from pqsigbench.kat import json_vectors, rsp
from pqsigbench.kat.labels import without_other_schemes
from pqsigbench_testing.pinned import shipped_catalogue

RECORD = "count = 0\npk = 01\nmsg = 0a0b0c0d\nsig = ee\n"
TEST = {"tcId": 1, "pk": "01", "message": "aa", "signature": "ee", "testPassed": True}
SCHEME = "slh-dsa-sha2-128s"


@pytest.fixture
def read(tmp_path):
    def read(content, scheme=SCHEME):
        path = tmp_path / "file"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        records = (rsp if isinstance(content, str) else json_vectors).read_records(path)
        return without_other_schemes(records, scheme, shipped_catalogue())

    return read


def vectors(top=None, group=None, test=None):
    return {**(top or {}), "testGroups": [{**(group or {}), "tests": [TEST | (test or {})]}]}


def test_acvp_s_envelope_is_read_with_every_vector_set_in_it(read):
    records = read([{"acvVersion": "1.0"}, vectors(), vectors(test={"tcId": 2, "testPassed": False})])
    assert [(str(each), each.valid) for each in records] == [("test 1", True), ("test 2", False)]
    with pytest.raises(UserError, match="testGroups: Field required"):
        read([{"acvVersion": "1.0"}, {"vsId": 1}])


@pytest.mark.parametrize("level", ["top", "group", "test"])
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("parameterSet", "SLH-DSA-SHAKE-128s"),
        ("algorithm", "ML-DSA-44"),
        ("signatureInterface", "internal"),
        ("preHash", True),
    ],
)
def test_a_field_counts_at_any_level_of_json(read, level, name, value):
    assert read(vectors(**{level: {name: value}}))[0].left_out == f"{name} = {value}"


@pytest.mark.parametrize(
    ("curve", "left_out"), [("edwards25519", None), ("edwards448", "curve = edwards448")]
)
def test_wycheproof_s_curve_counts(read, curve, left_out):
    group = {"publicKey": {"pk": "01", "curve": curve}}
    assert read(vectors({"algorithm": "EDDSA"}, group), "ed25519")[0].left_out == left_out


def test_two_verdicts_on_one_test_must_agree(read):
    assert read(vectors(test={"result": "valid"}))[0].valid
    with pytest.raises(UserError, match="test 1: testPassed and result contradict each other"):
        read(vectors(test={"result": "invalid"}))


@pytest.mark.parametrize(
    ("between", "left_out"),
    [
        ("# SLH-DSA-SHAKE-128s", "title = SLH-DSA-SHAKE-128s"),
        ("[SLH-DSA-SHA2-128f]", "title = SLH-DSA-SHA2-128f"),
        ("[preHash = preHash, hashAlg = SHA2-256]", "preHash = preHash"),
        ("signatureInterface = internal", "signatureInterface = internal"),
        ("parameterSet = SLH-DSA-SHAKE-128s", "parameterSet = SLH-DSA-SHAKE-128s"),
        ("# SLH_DSA_SHA2_128s", None),
        ("# SPHINCS+", None),
        ("# Faster than ML-DSA-44", None),
    ],
)
@pytest.mark.parametrize("record", [RECORD, RECORD.replace("count = 0\n", "")], ids=["counts", "no counts"])
def test_what_stands_between_records_holds_for_those_below(read, record, between, left_out):
    records = read(f"{record}\n{between}\n\n{record}\n{record}")
    assert [each.left_out for each in records] == [None, left_out, left_out]


def test_its_authors_name_for_a_scheme_is_no_other_scheme(read):
    causes = [read(f"# HAETAE2\n{RECORD}", scheme)[0].left_out for scheme in ("haetae-120", "haetae-180")]
    assert causes == [None, "title = HAETAE2"]


@pytest.mark.parametrize("start", ["count = 0\n", ""])
def test_a_verdict_stays_with_its_record_in_a_file_with_a_gap_after_every_line(read, start):
    record = f"{start}msg = aa\npk = 01\nsig = ee\n"
    text = f"{record}valid = no\nctx = 07\n{record}".replace("\n", "\n\n")
    assert [(each.valid, each.context) for each in read(text)] == [(False, b"\7"), (True, b"")]


def test_a_field_that_is_not_read_is_named_whatever_it_holds(read):
    assert read(vectors({"padding": {"a": 1}}, test={"tweaks": [1]}))[0].unknown_fields == (
        "padding",
        "tweaks",
    )
    assert read(RECORD + "sm = ee0a0b0c0d")[0].unknown_fields == ("sig",)
