"""What the README says of the committed run, and what `make publish` makes of it."""

import hashlib
import json
import re
import shutil
import subprocess
from collections import Counter

import pytest

from pqsigbench.paths import PUBLISHED, WORKFLOW, Results
from pqsigbench_analysis.__main__ import main as step
from pqsigbench_analysis.findings.answers import answers_for
from pqsigbench_analysis.findings.shown import shown_chains
from pqsigbench_analysis.layout.wording import microseconds, share, whole
from pqsigbench_analysis.outputs import OUTPUTS
from pqsigbench_analysis.tables.report import Report

pytestmark = pytest.mark.slow

IN_THE_README = ("falcon-512", "fn-dsa-512", "ml-dsa-44", "slh-dsa-sha2-128s", "mayo-1", "ov-is-pkc")
COLUMNS = (("bitcoin", ""), ("ethereum", "transfer"), ("ethereum", "call"), ("near", ""), ("solana-v1", ""))


def readme_row(host, scheme):
    sizes = host.row("sizes", scheme=scheme, primary=True)
    cells = [sizes["scheme_name"], whole(sizes["public_key_bytes"]), whole(sizes["signature_bytes_mean"])]
    cells.append(microseconds(host.beside("operations", sizes, operation="verify")["quiet_median_ns"]))
    for scenario, transaction in COLUMNS:
        row = host.beside("headroom", sizes, scenario=scenario, transaction=transaction)
        cells.append(share(row["share_of_today"]) if row["sustainable_tps"] else "too large")
    return f"| {' | '.join(cells)} |"


def content(file, number=float):
    """What stays the same under another TeX, or a processor that rounds a sum otherwise."""
    if file.suffix == ".pdf":
        text = subprocess.check_output(["pdftotext", "-raw", file, "-"], text=True)
        return Counter(re.sub(r"-\s*", "", text).split())
    if file.suffix == ".json":
        return json.loads(file.read_bytes(), parse_float=number)
    return hashlib.sha256(file.read_bytes()).hexdigest()


def test_the_readme_and_what_is_published_give_the_committed_runs_answer(tmp_path, printed):
    results, configs = Results(tmp_path, "full"), f"--configs={WORKFLOW / 'configs'}"
    shutil.copytree(Results(WORKFLOW / "results", "full").raw, results.raw)
    for name in OUTPUTS:
        assert step([name, f"--results={tmp_path}", "--campaign=full", configs]) == 0
    assert step(["publish", f"--results={tmp_path}", "--campaign=full", configs]) == 0
    for fresh in (tmp_path / PUBLISHED.name).iterdir():
        is_current = content(PUBLISHED / fresh.name) == content(
            fresh, lambda text: pytest.approx(float(text))
        )
        assert is_current, f"{fresh.name} is stale. Run: make publish"
    (host,) = Report(results.report).hosts
    table = "\n".join(readme_row(host, scheme) for scheme in IN_THE_README)
    assert table in (WORKFLOW / "README.md").read_text(), f"The README's table should read:\n{table}"
    # Its two cores are whole ones. Less would be noise on the second, taken for the work's own spread.
    speedups = [row["speedup"] for row in host.rows("scaling", workload="throughput", threads=2)]
    assert speedups == pytest.approx([2] * 5, rel=0.02)

    text = printed(pdf := results.report / "report.pdf", results.work / "paper" / "report.log")
    supplement = printed(results.report / "supplement.pdf", results.work / "paper" / "supplement.log")
    pages = subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True).split("\f")[:-1]
    assert len(pages) <= 14
    threaded = max(abs(row["error"]) for row in host.rows("composition", primary=True, threads=2))
    assert f"largest error on these blocks is {threaded:.0%}" in text.replace("- ", "")
    # Four schemes with four settings each. The block that three sweeps start from counts once.
    assert "measured one for all 16 blocks" in text
    assert "within 5% for all 16 blocks" in supplement
    assert supplement.count("In batches of 64") == 2
    assert "A block every 600 s [live" in supplement
    assert len(re.findall("with-? ?drawn", text)) <= 12
    first = " ".join(pages[0].split())
    for answer in answers_for(host, shown_chains(host.report)):
        assert answer.name in first
    assert all(part in first for part in ("Fig. 1.", "limited by block space", "rests on its network"))
    assert "consensus sets the pace" in first.replace("- ", "")
