import re
import subprocess

import pytest

from pqsigbench.paths import WORKFLOW, Results
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_testing.generated import CAMPAIGN, generate_run

RIVALS = ("ml-dsa-44", "falcon-512", "hawk-512", "ecdsa-secp256k1")


@pytest.fixture(scope="session")
def tabulated():
    """Makes a report's CSV tables. Its runs pose as measurements, so that tests reach that prose."""

    def make(
        root, *hosts, schemes=RIVALS, campaign="quick", rounds=10, measurement=True, chains=None, **settings
    ):
        for host in hosts:
            manifest = {"measurement": measurement}
            generate_run(
                root, host, campaign, schemes, settings={"rounds": rounds, **settings}, manifest=manifest
            )
        results = Results(root, CAMPAIGN)
        write_tables(results)
        write_capacity_tables(results.report, load_chains(chains or WORKFLOW / "configs" / "chains"), {})
        return results.report

    return make


@pytest.fixture(scope="session")
def printed():
    """The text of a PDF, once its log and its fonts have been found without fault."""

    def read(pdf, log):
        text = log.read_text(errors="replace")
        faults = (
            r"^.*(?:Overfull|undefined|multiply.defined|Missing character|Float too large|missing glyph).*$"
        )
        assert re.findall(faults, text, re.MULTILINE) == []
        for name, natural, room in re.findall(r"(\S+) is shrunk from ([\d.]+)pt to ([\d.]+)pt", text):
            assert float(room) / float(natural) > 0.85, f"{name} is shrunk too far to read"
        assert "Type 3" not in subprocess.check_output(["pdffonts", pdf], text=True)
        return " ".join(subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True).split())

    return read
