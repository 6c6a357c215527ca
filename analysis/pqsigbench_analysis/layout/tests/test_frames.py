import math

import pandas as pd
import pytest

from pqsigbench_analysis.layout.frames import TIMES, frame_table, printed
from pqsigbench_analysis.layout.wording import DASH


def table_of(columns, index=("a", "b")):
    return frame_table(pd.DataFrame(columns, index=pd.Index(index, name="Scheme")), "", [], wide=True)


@pytest.mark.parametrize(
    ("name", "group", "heading"),
    [
        ("Status", "", "Status"),
        ("Signing (µs)", "Signing", "µs"),
        ("Signing ± (%)", "Signing", "± (%)"),
        ("Signing, within (%)", "Signing", "within\n(%)"),
        ("Ours, too (v2), Limit", "Ours, too (v2)", "Limit"),
        (7, "", "7"),
    ],
)
def test_a_columns_name_gives_its_headings(name, group, heading):
    column = table_of({name: [1, 2]}).columns[1]
    assert (column.group, column.heading) == (group, heading)


@pytest.mark.parametrize(
    ("value", "column", "text"),
    [
        (1234.5, "Signing (µs)", "1,230"),
        (1234, "Key (bytes)", "1,234"),
        (2.84, "± (%)", "2.8"),
        (0.9999, f"H {TIMES}", "0.99"),
        (-0.01234, "Change", "\N{MINUS SIGN}0.0123"),
        (math.inf, "Ratio", "inf"),
        (pd.NA, "Key (bytes)", ""),
        (True, "Fits", "True"),
    ],
)
def test_a_columns_unit_gives_its_format(value, column, text):
    assert printed(value, column) == text


def test_sections_marks_and_gaps():
    columns = {
        "Section": ["X", "X", "Y"],
        "H": [1, None, 3],
        "H mark": [None, None, "≤"],
        "Empty": [None] * 3,
    }
    table = table_of(columns | {"Limit": ["bytes", None, "time"]}, index=list("abc"))
    assert table.rows == [["X"], ["a", "1.00", "bytes"], ["b", DASH, ""], ["Y"], ["c", "≤3.00", "time"]]
    assert [(each.heading, each.text) for each in table.columns] == [
        ("Scheme", True),
        ("H", False),
        ("Limit", True),
    ]


def test_a_frame_without_values_gives_no_rows():
    assert table_of({"Signing (µs)": [None, None]}).rows == table_of({}, index=[]).rows == []
