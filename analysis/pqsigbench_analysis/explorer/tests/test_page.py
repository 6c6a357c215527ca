"""The page in a real browser."""

import contextlib
import io
import os
import re
import shlex
import shutil
from random import Random

import pytest
from playwright.sync_api import sync_playwright

from pqsigbench.cli import main
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.paths import PAGE, PUBLISHED, WORKFLOW, Results
from pqsigbench_analysis.__main__ import main as step
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.explorer.page import write_page
from pqsigbench_analysis.tabulation.chains import write_capacity_tables
from pqsigbench_analysis.tabulation.measured import write_tables
from pqsigbench_testing.generated import CAMPAIGN, GeneratedHost, generate_run
from pqsigbench_testing.unavailable import unavailable

HOSTILE = "</script><img src=x onerror=alert(1)><!-- \"'$(a) &amp;"
SELECTS = ("chain", "kind", "place", "level", "host")
MOST_BYTES = 4_000_000


@pytest.fixture(scope="module")
def browser():
    program = (
        os.environ.get("PQSIGBENCH_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    if not program:
        unavailable("Chromium is not on PATH. Run `make test-tools`, or name it in PQSIGBENCH_CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser):
    """Whatever a test does, the page must ask for nothing but itself, and complain of nothing."""
    events, pages = [], []

    def open_page(file, width=1200):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}, offline=True))
        page.on("request", lambda request: request.url == file.as_uri() or events.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda each: events.append(each))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def reported(folder, hosts, schemes=(), **options):
    """A study with the chains that the folder has."""
    configs, results = folder / "configs", Results(folder / "results", CAMPAIGN)
    (configs / "campaigns").mkdir(parents=True)
    for host in hosts:
        generate_run(results.root, host, "quick", schemes, settings={"rounds": 4}, **options)
    write_tables(results, catalogue=load_catalogue(configs))
    write_capacity_tables(results.report, load_chains(configs / "chains"), load_known_by_size(configs))
    assert (
        step(["explore", f"--results={results.root}", f"--campaign={CAMPAIGN}", f"--configs={configs}"]) == 0
    )
    return results.report / PAGE


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Every name that a user can choose is hostile, and the hosts disagree."""
    (chains := (folder := tmp_path_factory.mktemp("study")) / "configs" / "chains").mkdir(parents=True)
    quoted = "'" + HOSTILE.replace("'", "''") + "'"
    (chains / "-a b'c.yml").write_text(
        f"name: {quoted}\ndescription: {quoted}\nsource: {quoted}\ntarget_tps: 5\nblock_interval_seconds: 1\n"
        f"block_bytes: 3e7\ntransactions: {{{quoted}: {{share: 0.5, key_location: chain}}, -b: 0.5}}"
    )
    shutil.copy(WORKFLOW / "configs/chains/example.yml", chains)
    catalogue = (WORKFLOW / "configs/schemes.yml").read_text().replace(": Hawk-512", ": --><img src=x>")
    (folder / "configs" / "schemes.yml").write_text(catalogue.replace("family: Hawk", "family: Hawk<i>"))
    sized = f"{{name: {quoted}, public_key_bytes: 1, signature_bytes: 1, size_source: a}}"
    (folder / "configs" / "additions.yml").write_text(f"known_by_size: {{mine: {sized}}}")
    hosts = [
        GeneratedHost("a", cpu_model=HOSTILE, slowdowns={"falcon-512": 9}),
        GeneratedHost("<i>b'", slowdowns={"ml-dsa-44": 9}),
        GeneratedHost("emulator", emulated=True),
    ]
    return reported(folder, hosts, ["falcon-512", "ml-dsa-44", "ml-dsa-87", "hawk-512", "ecdsa-secp256k1"])


def cells(page, table):
    return page.eval_on_selector_all(
        f"#{table} tbody tr",
        "rows => rows.map(row => [row.dataset.scheme, ...[...row.cells].map(c => c.textContent)])",
    )


def choose_at_random(page, chance):
    for name in SELECTS:
        if (count := page.locator(f"#{name} option").count()) > 1:
            page.select_option(f"#{name}", index=chance.randrange(count))
    for slider in page.locator("#sliders input").all():
        slider.fill(str(chance.randint(0, int(slider.get_attribute("max")))))


def printed(command):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        main([*shlex.split(command)[1:], "--all", "--markdown"])
    return re.sub(r"\\(.)", r"\1", out.getvalue())


def table_in(memo, column):
    """By scheme, the first table that has this column."""
    for block in memo.split("\n\n"):
        header, *lines = ([cell.strip() for cell in line.split("|")] for line in block.splitlines())
        if column in header:
            rows = [dict(zip(header, line, strict=True)) for line in lines[1:]]
            return {row["Scheme"].split()[0]: row for row in rows}
    return {}


def assert_it_equals_the_command(page):
    memo = printed(command := page.text_content("#command"))
    ranking, fees = table_in(memo, "Headroom"), table_in(memo, "Mbit/s")
    expected = [
        [
            scheme,
            row["#"],
            row["Scheme"].partition(" ")[2],
            row.get("Of today", ""),
            row["tx/s"],
            fees.get(scheme, {}).get("Fee multiple", ""),
        ]
        for scheme, row in ranking.items()
    ]
    shown = [
        [
            scheme,
            place.strip("\N{EN DASH}"),
            "".join(re.findall(r"\([a-z, ]+\)$", name)),
            share,
            rate,
            fee[:-1],
        ]
        for scheme, place, name, share, rate, fee, _ in cells(page, "ranked") + cells(page, "unranked")
    ]
    assert shown == expected, command
    limits = {row[0]: row[-1] for row in cells(page, "ranked") + cells(page, "unranked")}
    said = {"too large": "transaction size", "count": "transaction count", "cannot vote": "vote size"}
    assert {scheme: said.get(each, each) for scheme, each in limits.items()} == {
        scheme: row["Limited by"] for scheme, row in ranking.items()
    }
    for pattern in (r"\S+ carries most", r"The limit is [^.]*", r"without state, \S+, \w+ [\d.,]*\d"):
        on_the_page = re.findall(pattern, page.text_content("#answer"))
        in_the_memo = re.findall(pattern, memo)
        assert on_the_page == in_the_memo or "It is a final standard" in memo, command


@pytest.mark.parametrize(
    "seeds", [range(3), *(pytest.param(range(at, at + 8), marks=pytest.mark.slow) for at in (3, 11))]
)
def test_the_published_page_s_numbers_equal_the_command_s(opened, tmp_path, monkeypatch, seeds):
    monkeypatch.chdir(tmp_path)
    page = opened(PUBLISHED / PAGE)
    for seed in seeds:
        choose_at_random(page, Random(seed))
        assert_it_equals_the_command(page)


def test_a_study_s_numbers_equal_the_command_s_on_each_host(opened, study, monkeypatch):
    monkeypatch.chdir(folder := study.parents[3])
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(folder / "cache"))
    page = opened(study)
    for seed in range(8):
        choose_at_random(page, Random(seed))
        assert_it_equals_the_command(page)


def test_each_control_changes_the_answer_and_works_by_keyboard(opened):
    page = opened(PUBLISHED / PAGE)

    def press(key, control):
        before = [page.text_content(each) for each in ("#ranked", "#command")]
        for _ in range(8):
            if page.evaluate("document.activeElement.id") != control:
                page.keyboard.press("Tab")
        page.keyboard.press(key)
        assert all(page.text_content(each) not in before for each in ("#ranked", "#command")), control

    press("e", "chain")
    usual = page.text_content("#result")
    assert "The limit is block space" in usual
    press("End", "assumption-0")
    assert "The limit is the modelled deadline" in page.text_content("#answer")
    assert page.get_attribute("#assumption-0", "aria-valuetext") == "blocks of 240,000,000 gas"
    press("ArrowRight", "assumption-1")
    press("ArrowLeft", "assumption-2")
    press("Enter", "back")
    assert page.text_content("#result") == usual
    page.focus("#chain")
    press("ArrowDown", "kind")
    press("ArrowDown", "place")
    assert "Signature alone" in page.text_content("#plot")
    press("End", "level")
    assert page.locator("#plot .faint").count() > 0
    assert "ML-DSA-44" not in page.text_content("#ranked")


def test_the_plot_names_the_leader_or_the_mark_that_is_pointed_at(opened):
    page = opened(PUBLISHED / PAGE)
    named = page.locator("#plot .named text")
    assert page.text_content("#answer").startswith(f"{named.text_content().split(' (')[0]} carries most")
    (uov,) = page.eval_on_selector_all("[id^=name-]:has-text('UOV')", "names => names.map(each => each.id)")
    page.hover(uov.replace("name", "#point") + " use")
    assert named.text_content() == "UOV-Is-pkc"


def test_hosts_stand_side_by_side_and_an_emulated_one_ranks_nothing(opened, study):
    page = opened(study)
    page.select_option("#chain", "-a-b'c")
    leaders = {row[1]: row[2] for row in cells(page, "hosts")}
    assert leaders == {"a": "ML-DSA-44", "<i>b'": "Falcon-512", "emulator (emulated)": "none"}
    for host, leader in list(leaders.items())[:2]:
        page.select_option("#host", host)
        assert page.text_content("#answer").startswith(f"{leader} carries most")
        assert "No measurement" in page.inner_text("#caveats")
    page.select_option("#host", "emulator")
    assert "Nothing can be ranked" in page.text_content("#answer")
    assert "The host is emulated" in page.inner_text("#caveats")


def test_hostile_names_stay_text(opened, study):
    page = opened(study)
    page.select_option("#chain", "-a-b'c")
    page.select_option("#host", "a")
    for part in ("chain", "kind", "about", "rules", "unranked", "times", "hosts"):
        assert HOSTILE in page.text_content(f"#{part}"), part
    assert all(name in page.text_content("#plot") for name in ("--><img src=x>", "<i>"))
    assert page.locator("img, i").count() == 0
    assert "<i>b'" in page.text_content("#verifications")


@pytest.mark.parametrize("own", [False, True])
def test_it_fits_a_phone(opened, study, own):
    page = opened(study if own else PUBLISHED / PAGE, width=320)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for chain in range(page.locator("#chain option").count()):
        page.select_option("#chain", index=chain)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, chain


def test_the_published_page_is_small_and_leads_only_to_what_lies_beside_it():
    text = (PUBLISHED / PAGE).read_text()
    assert len(text.encode()) < MOST_BYTES
    assert "://" not in text
    for file in (PAGE, "index.html"):
        links = re.findall(r'<a href="([^"]*)"', (PUBLISHED / file).read_text())
        assert links
        assert all((PUBLISHED / link).exists() for link in links)


def test_a_report_without_chains_or_a_paper_says_so_and_links_to_nothing(opened, study, tmp_path):
    report = shutil.copytree(study.parent, tmp_path / "report")
    write_capacity_tables(report, {}, {})
    write_page(report, {}, {})
    page = opened(report / PAGE)
    assert "This report has no chain" in page.inner_text("body")
    assert page.locator("a").count() == 0


@pytest.mark.slow
def test_twelve_hosts_with_every_shipped_chain_stay_small(opened, tmp_path, monkeypatch):
    shutil.copytree(WORKFLOW / "configs" / "chains", tmp_path / "configs" / "chains")
    hosts = [GeneratedHost(f"host-{n}", clock=1.15**n, cores=1 + n % 4) for n in range(12)]
    file = reported(tmp_path, hosts, manifest={"measurement": True})
    assert file.stat().st_size < MOST_BYTES
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PQSIGBENCH_CACHE", str(tmp_path / "cache"))
    page = opened(file, width=320)
    assert (len(cells(page, "hosts")), page.locator("#sliders input").count()) == (12, 2)
    for seed in range(2):
        choose_at_random(page, Random(seed))
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert_it_equals_the_command(page)
