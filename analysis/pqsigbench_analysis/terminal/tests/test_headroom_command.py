import io
import re
import shutil

import pytest

from pqsigbench.cli import main
from pqsigbench.config.campaign import load_campaign
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.paths import WORKFLOW, Results
from pqsigbench_analysis.capacity.chain_files import load_chain
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.tabulation import measured
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_testing.chain_model import shipped
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run
from pqsigbench_testing.reports import paper_sources

EXAMPLE = WORKFLOW / "configs" / "chains" / "example.yml"
SMOKE = load_campaign(
    WORKFLOW / "configs" / "campaigns" / "smoke.yml", list(load_catalogue(WORKFLOW / "configs").schemes)
)
SCHEMES = ["ml-dsa-87", "falcon-512", "hawk-512", "ecdsa-secp256k1"]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    generate_run(folder / "results", GeneratedHost("real", cores=2), "quick", SCHEMES, settings={"rounds": 3})
    generate_run(
        folder / "results", GeneratedHost("arm", emulated=True), "smoke", SCHEMES[1:], settings={"rounds": 1}
    )
    return folder


@pytest.fixture
def ask(study, monkeypatch, capsysbinary, tmp_path):
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(study / "cache"))

    def run(*options, text=None, folder=study):
        monkeypatch.chdir(folder)
        (tmp_path / "mine.yml").write_text(text or "")
        status = main(["headroom", str(tmp_path / "mine.yml" if text else EXAMPLE), "--all", *options])
        out, err = capsysbinary.readouterr()
        return status, out if "--csv" in options else " ".join((out + err).decode().split())

    return run


def test_a_terminal_that_knows_only_ascii_gets_the_answer_too(ask, monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert ask(text="name: Café\ntarget_tps: 5")[0] == 0
    assert terminal.buffer.getvalue().startswith(rb"On Caf\xe9, for one signature")


def test_the_answer_ranks_explains_and_says_what_it_rests_on(ask):
    status, said = ask()
    assert status == 0
    assert "meet the target: 1 of 2" in said
    assert re.search(r"1 falcon-512 meets .* 2 ml-dsa-87 misses block space .* hawk-512 \(broken,", said)
    assert re.search(r"ml-dsa-87: .*block_bytes=10_3\d0_000", said)
    for phrase in (
        "this study's campaign generated of 2000-01-01, on host real",
        "On Example, for one signature and 112 other bytes: Falcon-512 carries most",
        "votes signed with the scheme that is judged",
        "Deadline: none, in a model of 3 hops",
        "mayo-1 (unmeasured)",
        "By size, SQIsign-I",
        "sqisign-1 (unmeasured, malleable)",
        "SQIsign-I is malleable",
        "projected",
        "would miss it with any one of these: falcon-512: ",
        "No measurement",
    ):
        assert phrase in said


def test_the_answer_says_what_the_host_s_tail_would_leave(ask):
    rules = "target_tps: 100\nblock_interval_seconds: 1\ndeadline_share: 0.5\nhop_latency_ms: 0\n"
    assert re.search(
        r"one block in twenty takes 1\.\d\d .* even then leaves \S+ [\d,]+ a second", ask(text=rules)[1]
    )
    assert "would still meet the deadline" in ask(text=f"{rules}block_bytes: 100_000")[1]
    assert "one block in twenty" not in ask()[1]


def test_the_csv_is_the_reports(ask, study):
    write_tables(results := Results(study / "results", CAMPAIGN))
    chains = {"example": load_chain(EXAMPLE, WORKFLOW / "configs")}
    write_capacity_tables(results.report, chains, load_known_by_size(WORKFLOW / "configs"))
    lines = (results.report / "tables" / "headroom.csv").read_bytes().splitlines(keepends=True)
    assert ask("--csv") == (0, b"".join(line for line in lines if not line.startswith(b"arm,")))


def test_samples_are_read_again_only_for_another_run(ask, study, tmp_path, monkeypatch):
    first, read, load = ask("--csv"), [], measured.LoadedHost
    monkeypatch.setattr(measured, "LoadedHost", lambda host: read.append(host.name) or load(host))
    results = shutil.copytree(study / "results", tmp_path / "results")
    assert (ask("--csv", folder=tmp_path), read) == (first, [])
    shutil.rmtree(results)
    slower = GeneratedHost("real", cores=2, slowdowns={"falcon-512": 2})
    generate_run(results, slower, "quick", SCHEMES, settings={"rounds": 3})
    assert ask("--csv", folder=tmp_path) != first
    assert read == ["real"]


def test_a_cache_that_cannot_be_written_costs_only_time(ask, monkeypatch):
    usual = ask()
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(EXAMPLE / "cache"))
    assert ask() == usual


def test_an_emulated_host_ranks_nothing(ask):
    _, said = ask("--host", "arm", text="target_tps: 5\nmin_security_level: 1")
    assert "nothing is ranked" in said
    assert "meets" not in said


def test_schemes_below_the_level_are_named(ask):
    _, said = ask(text="target_tps: 5\nmin_security_level: 3")
    assert "Left out by min_security_level: falcon-512 and hawk-512." in said
    assert "1 of 1" in said


@pytest.mark.parametrize(
    ("options", "text", "message"),
    [
        (["--host", "rael"], None, "--host: 'rael' has no stored run. Did you mean 'real'"),
        (["--campaign", "ful"], None, "--campaign: 'ful' has no stored run. Did you mean 'full'"),
        ([], "target_tp: 5", "mine.yml:1: target_tp: unknown key"),
    ],
)
def test_a_question_that_cannot_be_answered_gets_its_cause(ask, options, text, message):
    status, said = ask(*options, text=text)
    assert status == 2
    assert re.search(message, said)


def test_a_damaged_run_is_named(ask, study, tmp_path):
    copy = shutil.copytree(study / "results" / "raw", tmp_path / "results" / "raw")
    for manifest in copy.rglob("manifest.json"):
        manifest.write_text("{")
    status, said = ask(folder=tmp_path)
    assert (status, said.count("manifest.json is truncated")) == (2, 2)
    assert "holds no readable run" in said


def test_a_run_without_blocks_answers_by_bytes_where_they_limit_the_chain(ask, tmp_path):
    only_verify = {"workloads": type(SMOKE.workloads)(verify={"samples": 6}), "sweeps": type(SMOKE.sweeps)()}
    generate_run(tmp_path / "results", GeneratedHost(), "smoke", SCHEMES[1:], settings=only_verify)
    status, said = ask(folder=tmp_path)
    assert (status, "No block was validated" in said) == (0, True)
    assert "falcon-512 (unmeasured) unknown" in said
    status, said = ask(folder=tmp_path, text="target_tps: 5")
    assert (status, "No block was validated" in said) == (2, True)


def test_a_cosigner_that_was_not_timed_is_named(ask):
    status, said = ask(text="target_tps: 5\ncosigner: ed25519\nbandwidth_mbit_per_second: 9")
    assert (status, "also signs with ed25519, which was not timed" in said) == (0, True)


def test_ethereum_gets_each_kind_its_fees_its_prices_and_advice_that_keeps_the_target(ask):
    _, said = ask(text=EXAMPLE.with_name("ethereum.yml").read_text())
    assert "For call alone, the best rate misses the target: falcon-512." in said
    assert re.search(r"falcon-512 2\d% [34]\.\d\d 7\d% 1\.\d\d ", said)
    assert re.search(r"falcon-512 8\d,\d{3} gas 2\.0\d ", said)
    assert re.search(r"falcon-512 EIP 8052: 3,000 \([\d.]+\) [\d,]+ \d+ [\d,]+ \(", said)
    assert "With each of these add target_tps=116.25," in said


def test_a_sharded_chain_gets_both_rates_and_is_told_whom_it_does_not_price(ask):
    _, said = ask(text=EXAMPLE.with_name("near.yml").read_text())
    assert re.search(
        r"ml-dsa-65 \(unmeasured\) misses block space .{0,20}≤17% 17% ≤0\.17 ≤650 ≤5,850 5,376", said
    )
    assert "ml-dsa-65 (unmeasured) 546 Ggas 1.22" in said
    assert "falcon-512 ≥446 Ggas ≥1.00" in said


def test_two_noisy_rounds_give_no_verdict_on_the_processor_in_any_view(ask, tmp_path):
    noisy = GeneratedHost(noise=0.4, probes=False)
    generate_run(tmp_path / "results", noisy, "quick", SCHEMES, settings={"rounds": 2})
    for text in ("target_tps: 5", EXAMPLE.with_name("cometbft.yml").read_text()):
        status, said = ask(folder=tmp_path, text=text)
        assert (status, "with too little data for a verdict" in said) == (0, True)
        assert "misses processor" not in said
    write_tables(results := Results(tmp_path / "results", CAMPAIGN))
    # Only the common kind is too large, and so has an answer whatever the time.
    kinds = {"large": {"share": 0.9, "max_transaction_bytes": 100}, "usual": {"share": 0.1}}
    mixed = Chain.model_validate({"name": "Mixed", "target_tps": 5, "transactions": kinds})
    write_capacity_tables(
        results.report, {"mixed": mixed, "cometbft": shipped()["cometbft"]}, load_known_by_size(tmp_path)
    )
    paper_sources(results.report)
    assert "too little data, it is left out" in (results.report / "tables" / "headroom.tex").read_text()


@pytest.mark.parametrize("options", [[], ["--csv"], ["--markdown"]])
def test_an_escape_character_in_a_name_stays_text(ask, options):
    status, said = ask(
        *options, text='name: "A\\e[2J"\ntarget_tps: 5\ntransactions: {"b\\e[2J": 0.5, c: 0.5}'
    )
    said = said.decode() if "--csv" in options else said
    assert (status, "\x1b" in said, r"b\x1b[2J" in said.replace("\\[", "[")) == (0, False, True)
