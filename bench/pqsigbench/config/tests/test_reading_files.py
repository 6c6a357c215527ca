import codecs

import pytest

from pqsigbench.config.files import MAX_CONFIG_BYTES, Settings, load_yaml
from pqsigbench.config.values import Count, Identifier, Number
from pqsigbench.errors import UserError


class Inner(Settings):
    samples: Count


class Example(Settings):
    count: Count = 0
    share: Number = 0.0
    name: Identifier = "none"
    text: str = ""
    counts: tuple[Count, ...] = ()
    inner: Inner | None = None
    other: Inner | None = None


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "mes fichiers é" / "example.yml"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_yaml(file, Example)

    return load


@pytest.mark.parametrize("typed", ["10000", "10_000", "10,000", "1e4", "1E+4", "1.0e4", "'10 000'", "010000"])
def test_a_count_is_read_however_it_is_spelt(load, typed):
    assert load(f"count: {typed}").count == 10_000


@pytest.mark.parametrize(
    "content",
    [
        b"count: 5\ntext: caf\xc3\xa9\n",
        codecs.BOM_UTF8 + b"count: 5\r\n\r\n\r\ntext: caf\xc3\xa9\r\n",
        "count: 5\ntext: café".encode("utf-16"),
    ],
)
def test_encodings_and_line_ends_give_the_same_result(load, content):
    assert load(content) == Example(count=5, text="café")


@pytest.mark.parametrize("typed", ["no", "1.10", "2026-01-02", "010", "1e3"])
def test_text_stays_as_typed(load, typed):
    assert load(f"text: {typed}").text == typed


def test_names_lose_their_case_and_an_empty_key_takes_its_default(load):
    assert load("name: ML-DSA-44\ncount:\n") == Example(name="ml-dsa-44")


@pytest.mark.parametrize(
    "text",
    [
        "count:\t2\ncounts: [1]",
        "count: 2\t# aligned\ncounts: [1]\t\t# aligned",
        "count: 2\t\ncounts:\t\n  - 1 \t",
        "count\t: 2\n\t\ncounts:\n\t# indented\n-\t1",
        "---\t\ncount: '2'\t\ncounts: [\n\t1,\t\n]",
    ],
)
def test_a_tab_stands_for_any_space_but_indentation(load, text):
    assert load(text) == Example(count=2, counts=(1,))


@pytest.mark.parametrize(("typed", "read"), [("'a\tb'\t# c", "a\tb"), ("|\t# c\n  a\tb\n  \tc", "a\tb\n\tc")])
def test_a_tab_within_a_text_stays(load, typed, read):
    assert load(f"text:\t{typed}").text == read


def test_of_a_merged_list_the_first_prevails(load):
    assert load("inner: &a {samples: 3}\nother: {<<: [*a, {samples: 4}]}").other.samples == 3


def test_an_anchor_can_be_merged(load):
    assert load("inner: &a {samples: 3}\nother: {<<: *a}").other.samples == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\ninner:\n  sampels: 3", r"example.yml:3: inner.sampels: unknown key. Did you mean 'samples'"),
        ("inner: {}", r":1: inner.samples: this key is required"),
        ("count: 10.000", r"count: '10.000' may mean thousands or a fraction"),
        ("count: 1.5", "not a whole number"),
        ("share: 0,5", "'0,5' is not a number"),
        ("count: -1", "greater than or equal to 0"),
        ("counts: [100, 10,000]", "'10,000' may be one number or two"),
        ("counts:\n- 1\n- many", r":3: counts\[1\]: 'many' is not a number"),
        ("inner: {samples: 1,500}", "a comma ends the number"),
        ("inner: {<<: 5}", "'<<' takes a mapping"),
        ("inner: &loop {<<: *loop}", "or holds itself"),
        (f"counts: [{'a, ' * 30}]", r"counts\[19\]: .*\nand 10 more$"),
        ("name: ../up", "no valid name"),
        ("count: 1\ncount: 2", r":2: the key 'count' appears twice"),
        ("count: 1\n\tname: a", ":2: a tab indents this line"),
        ("? [a]\n: 1", "a key must be plain text"),
        ("- a list", "valid dictionary"),
        ("counts: &loop [*loop]", ":1: .*or holds itself"),
        (b"\ntext: caf\xe9", r":2: is not UTF-8"),
        (codecs.BOM_UTF8 + b"\n\xe9", r":2: is not UTF-8"),
        ("count: 1".encode("utf-16-le"), "as UTF-16 does. Save the file as UTF-8"),
        ("name: a\ncount:\xa05\ntext: b", ":2: holds a no-break"),
        ("name: a\ncount\xa0: 5", ":2: holds a no-break"),
        ("name: a\ninner: {samples:\xa05}", ":2: holds a no-break"),
        ("name: a\ncount: 5\xa0# five", ":2: holds a no-break"),
        ("inner:\n\xa0\xa0samples: 5", ":2: holds a no-break"),
    ],
)
def test_a_mistake_is_named_with_its_place(load, content, message):
    with pytest.raises(UserError, match=message):
        load(content)


def test_a_huge_file_is_refused(load):
    with pytest.raises(UserError, match="larger than the limit"):
        load("#" * (MAX_CONFIG_BYTES + 1))


@pytest.mark.parametrize(("first", "level"), [("1", "[{}]"), ("{a: 1}", "{{<<: [{}]}}")])
def test_aliases_and_merges_cannot_multiply_without_end(load, first, level):
    levels = [f"l{n}: &l{n} " + level.format(", ".join([f"*l{n - 1}"] * 10)) for n in range(1, 12)]
    with pytest.raises(UserError, match=r":[56]: aliases repeat more than the limit"):
        load("\n".join([f"l0: &l0 {first}", *levels]))


def test_aliases_cannot_multiply_a_long_text(load):
    with pytest.raises(UserError, match="aliases repeat more than the limit"):
        load(f"text: &a {'a' * 20_000}\ncounts: [{'*a, ' * 600}]")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"absent.yml: cannot be read"):
        load_yaml(tmp_path / "absent.yml", Example)
