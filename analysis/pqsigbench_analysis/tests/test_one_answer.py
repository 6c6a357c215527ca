"""The command, the notebooks, the paper and ceiling.csv give a chain one answer."""

import re

import pytest

from pqsigbench.cli import main
from pqsigbench_analysis.figures.build import draw
from pqsigbench_analysis.questions import headroom
from pqsigbench_analysis.tables.report import Report
from pqsigbench_testing.generated import GeneratedHost
from pqsigbench_testing.reports import paper_sources

SCHEMES = ["falcon-512", "haetae-180", "falcon-1024", "ml-dsa-65"]
CHAIN = "name: Mine\ntarget_tps: 100\nblock_interval_seconds: 1\nblock_bytes: 1e6\nkeys_per_transaction: 1\n"


@pytest.mark.parametrize(
    ("rule", "scheme", "name", "level"),
    [
        ("", "falcon-512", "Falcon-512", ""),
        ("min_security_level: 3", "falcon-1024", "Falcon-1024", "At level 3 or above, "),
    ],
)
def test_every_view_names_the_same_leader(
    tmp_path, tabulated, monkeypatch, capsys, rule, scheme, name, level
):
    (tmp_path / "chains").mkdir()
    (tmp_path / "chains" / "mine.yml").write_text(CHAIN + rule)
    report = Report(
        tabulated(
            tmp_path / "results", GeneratedHost(), schemes=SCHEMES, rounds=3, chains=tmp_path / "chains"
        )
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(tmp_path / "cache"))
    assert main(["headroom", "chains/mine.yml"]) == 0
    assert re.findall(r"^1 +(\S+)", capsys.readouterr().out, re.MULTILINE) == [scheme]
    assert headroom.leaders(report.hosts[0]).loc["Mine", "Carries most"] == name
    assert f"{level}{name} carries most on Mine." in paper_sources(report)["report"]
    assert {row["library_choice"] for row in report.rows("ceiling")} == {scheme}
    assert name in [
        label.get_text() for label in draw(report.hosts[0], "answer").figure.axes[0].get_yticklabels()
    ]
