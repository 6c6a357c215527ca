import re

import pytest

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.figures.build import draw
from pqsigbench_analysis.findings.answers import answers_for
from pqsigbench_analysis.findings.shown import shown_rows
from pqsigbench_analysis.questions import headroom as notebook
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


def headroom(folder, scheme, scenario, transaction=""):
    (row,) = Report(folder).rows("headroom", scheme=scheme, scenario=scenario, transaction=transaction)
    return row


def test_key_recovery_gives_the_worked_bitcoin_block(folder):
    row = headroom(folder, "falcon-512-key-recovery", "bitcoin")
    assert (row["transaction_weight"], row["transactions_per_block"]) == (548 + 3 + 1_273 + 38, 2_148)
    assert (round(row["headroom"], 3), row["binding_limit"]) == (0.331, "block_space")


def test_a_users_entry_pays_for_its_bytes_and_gets_no_gas_price(folder):
    row = headroom(folder, "my-idea", "ethereum", "transfer")
    assert (row["transaction_gas"], row["transactions_per_block"]) == (21_000 + 40 * 732, 1_193)
    assert {row["scheme"] for row in Report(folder).rows("gas_prices")} == {"falcon-512", "ecdsa-secp256k1"}


def test_only_the_shortest_shrincs_signature_fits_solana(folder):
    kinds = ("stateful-shortest", "stateful-longest", "stateless")
    fits = [headroom(folder, f"shrincs-{kind}", "solana")["headroom"] > 0 for kind in kinds]
    assert fits == [True, False, False]


def test_shrincs_has_its_level(tmp_path):
    assert {
        each.security_level for each in load_known_by_size(tmp_path).values() if each.family == "SHRINCS"
    } == {1}


def test_every_scheme_of_the_catalogue_is_answered_once(folder):
    rows = shown_rows(Report(folder).hosts[0], scenario="bitcoin")
    catalogue = load_catalogue(WORKFLOW / "configs")
    assert sorted(row["scheme"] for row in rows) == sorted(
        [*catalogue.schemes, *catalogue.known_by_size, "my-idea"]
    )
    assert {row["scheme"] for row in rows if not row["size_only"]} == {"falcon-512", "ecdsa-secp256k1"}


def test_a_small_campaign_says_who_would_beat_its_leader(measured_tables, paper_source):
    folder = measured_tables(["ml-dsa-44"])
    write_capacity_tables(
        folder, {name: CHAINS[name] for name in ("bitcoin", "shards-4")}, load_known_by_size(folder)
    )
    bitcoin, shards = answers_for(host := Report(folder).hosts[0])
    assert (bitcoin.subject["scheme"], shards.contenders) == ("ml-dsa-44", [])
    assert [row["scheme"] for row in bitcoin.contenders[:4]] == [
        "sqisign-1",
        "falcon-512-key-recovery",
        "falcon-512",
        "falcon-padded-512",
    ]
    assert not [row for row in bitcoin.contenders if row["family"] in ("Hawk", "SHRINCS", "Elliptic curve")]
    host.machine["measurement"] = True
    said = "SQIsign-I was not measured well enough to rank, but its bytes would allow more on Bitcoin."
    assert paper_source(folder).count(said) == 2
    assert "This run cannot rank SQIsign-I, whose bytes would allow more on: Bitcoin." in notebook.answer(
        host
    )


def test_an_older_copy_of_the_catalogue_gets_the_mean_of_a_signature_that_varies():
    configs = WORKFLOW / "bench/pqsigbench/tests/released/6abe209/study/configs"
    assert load_known_by_size(configs)["falcon-512"].sizes("")[1:4] == (897, 655, 752)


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
    assert line.count(r"\leq") == 9
    assert "textsuperscript" not in line
    assert "not measured" in tables["limits.tex"]


def test_a_catalogue_without_the_section_has_none(tmp_path):
    shipped = (WORKFLOW / "configs" / "schemes.yml").read_text()
    (tmp_path / "schemes.yml").write_text(shipped.partition("known_by_size:")[0])
    assert all(each.has_code for each in load_known_by_size(tmp_path).values())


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
    assert set(Report(folder).frame("headroom", scheme="ed25519", scenario="bitcoin")["size_only"]) == {False}
