import re

import pytest

from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.figures.build import draw
from pqsigbench_analysis.tables.report import Report
from pqsigbench_analysis.tabulation.chains import write_capacity_tables

CHAINS = load_chains(WORKFLOW / "configs" / "chains")
MANUAL = (WORKFLOW / "docs" / "describe-a-chain.md").read_text()
EXAMPLE = re.search(r"```yaml\n(known_by_size:.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, measured_tables):
    configs = tmp_path_factory.mktemp("configs")
    (configs / "additions.yml").write_text(EXAMPLE)
    folder = measured_tables(["falcon-512", "ecdsa-secp256k1"])
    write_capacity_tables(folder, CHAINS, load_known_by_size(configs))
    return folder


def headroom(folder, scheme, scenario):
    (row,) = Report(folder).rows("headroom", scheme=scheme, scenario=scenario)
    return row


def test_key_recovery_gives_the_worked_bitcoin_block(folder):
    row = headroom(folder, "falcon-512-key-recovery", "bitcoin")
    assert (row["transaction_weight"], row["transactions_per_block"]) == (1_751, 2_284)
    assert (round(row["headroom"], 3), row["binding_limit"]) == (0.321, "block_space")


def test_a_users_entry_pays_for_its_bytes_and_gets_no_gas_price(folder):
    row = headroom(folder, "my-idea", "ethereum")
    assert (row["transaction_gas"], row["transactions_per_block"]) == (21_000 + 40 * 732, 1_193)
    assert {row["scheme"] for row in Report(folder).rows("gas_prices")} == {"falcon-512", "ecdsa-secp256k1"}


def test_only_the_shortest_shrincs_signature_fits_solana(folder):
    kinds = ("stateful-shortest", "stateful-longest", "stateless")
    fits = [headroom(folder, f"shrincs-{kind}", "solana")["headroom"] > 0 for kind in kinds]
    assert fits == [True, False, False]


def test_rows_are_marked_and_claim_no_time(folder):
    rows = Report(folder).rows("headroom", implementation="")
    assert rows == Report(folder).rows("headroom", size_only=True)
    assert {(row["primary"], row["processor_estimate"]) for row in rows} == {(False, "not_measured")}
    assert {row[column] for row in rows for column in ("processor_tps", "modelled_relay_s")} == {None}
    assert {row["scenario"] for row in rows} == {name for name in CHAINS if not name.startswith("shards")}


def test_the_paper_marks_them_and_never_recommends_one(folder, paper_source):
    assert "at most" in draw(Report(folder).hosts[0], "headroom").caption
    assert "My idea" not in paper_source(folder)
    before, _, rest = paper_source(folder, "supplement").partition("are known by size alone")
    own_section, _, after = rest.partition(r"\end{itemize}")
    assert "My idea: 32 B of key and 700~B of signature" in own_section
    assert "My idea" not in before + after
    tables = {path.name: path.read_text() for path in folder.glob("tables/*.tex")}
    assert {name for name, table in tables.items() if "My idea" in table} == {
        "capacity.tex",
        "headroom.tex",
        "limits.tex",
    }
    (line,) = (line for line in tables["headroom.tex"].splitlines() if line.startswith(r"My idea\S"))
    assert line.count(r"\leq") == 7
    assert "textsuperscript" not in line
    assert "not measured" in tables["limits.tex"]


def test_a_catalogue_without_the_section_has_none(tmp_path):
    shipped = (WORKFLOW / "configs" / "schemes.yml").read_text()
    (tmp_path / "schemes.yml").write_text(shipped.partition("known_by_size:")[0])
    assert load_known_by_size(tmp_path) == {}


def test_a_report_needs_none_of_the_added_code(tmp_path):
    gone = "submissions: [{scheme: hawk-512, folder: $PQSIGBENCH_UNSET/hawk, primary: true}]\n"
    (tmp_path / "additions.yml").write_text(gone + EXAMPLE)
    assert load_known_by_size(tmp_path)["my-idea"].signature_bytes == 700


def test_the_id_of_a_scheme_with_code_is_refused(tmp_path):
    (tmp_path / "additions.yml").write_text(EXAMPLE.replace("my-idea", "ml-dsa-44"))
    with pytest.raises(UserError, match="'ml-dsa-44' is a scheme with code"):
        load_known_by_size(tmp_path)


def test_a_measured_scheme_keeps_its_measured_rows_alone(measured_tables):
    folder = measured_tables(["ed25519"], rounds=1)
    write_capacity_tables(folder, CHAINS, {"ed25519": load_known_by_size(folder)["shrincs-stateless"]})
    assert set(Report(folder).frame("headroom")["size_only"]) == {False}
