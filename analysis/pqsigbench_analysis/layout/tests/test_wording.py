import pytest

from pqsigbench_analysis.layout import wording


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (wording.rounded, 99.96, "100"),
        (wording.rounded, 123_456, "123,000"),
        (wording.rounded, 0.012345, "0.0123"),
        (wording.rounded, None, wording.DASH),
        (wording.headroom, 0.999, "0.99"),
        (wording.multiple, 0.999, "1.00"),
        (wording.duration, 999_700, f"1.00{wording.TIE}ms"),
        (wording.size, 2.5e12, f"2.50{wording.TIE}TB"),
        (wording.percent, 0.0067, "0.7%"),
        (wording.percent, 3e9, ">999%"),
        (wording.multiple, 5e-9, "<0.0001"),
        (wording.exact, 60_000_000, "60,000,000"),
        (wording.series, "aab", "a and b"),
        (wording.series, "abcdefg", "a, b, c, d, e and 2 more"),
    ],
)
def test_numbers_and_lists(write, value, text):
    assert write(value) == text


@pytest.mark.parametrize(
    ("count", "total", "text"),
    [
        (0, 1, "no host"),
        (1, 1, "the one host"),
        (2, 2, "both hosts"),
        (0, 3, "none of the 3 hosts"),
        (3, 3, "all 3 hosts"),
    ],
)
def test_shares_read_well_at_their_ends(count, total, text):
    assert wording.out_of(count, total, "host").replace(wording.TIE, " ") == text


def test_an_interval_is_never_narrower_in_print_than_it_is():
    assert wording.span(0.996, 1.004) == f"0.99{wording.DASH}1.01"
    assert wording.span(0.681, 0.684) == f"0.68{wording.DASH}0.69"
