"""Puts the page together. It holds no model: its script only looks answers up."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader

from pqsigbench.atomic import write_atomically
from pqsigbench.paths import PAGE
from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.changes import as_overrides
from pqsigbench_analysis.capacity.headroom import untimed_rows
from pqsigbench_analysis.capacity.known_by_size import Listed
from pqsigbench_analysis.capacity.limits import LIMITS
from pqsigbench_analysis.capacity.scenarios import rule_in_words
from pqsigbench_analysis.explorer.answers import Asking
from pqsigbench_analysis.explorer.choices import Choices, Option, choices_on
from pqsigbench_analysis.explorer.plot import Point, size_against_speed
from pqsigbench_analysis.findings.networks import how_far_checked
from pqsigbench_analysis.layout import marks, style, wording
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import Remark, doubt, remarks
from pqsigbench_analysis.tables.report import HostReport, Report
from pqsigbench_analysis.tabulation.workers import map_hosts

_SENT = {"transaction": "Key and signature", "chain": "Signature alone"}


def write_page(
    report_folder: Path, chains: Mapping[str, Chain], listed: Mapping[str, Listed], *, has_paper: bool = False
) -> None:
    report = Report(report_folder)
    hosts = [Candidates(host, listed) for host in report.hosts]
    schemes = {row["scheme"]: row for each in reversed(hosts) for row in untimed_rows(each)}
    choices = choices_on(hosts[0], chains)
    asking = Asking(report_folder, listed, choices, list(schemes))
    # Most texts recur, so each is kept once and an answer is a list of their numbers.
    texts: dict[str, int] = {}
    answers = [
        [[[texts.setdefault(text, len(texts)) for text in answer] for answer in chain] for chain in host]
        for host in map_hosts(asking.of_host, [host.name for host in report.hosts])
    ]
    data = {
        "schemes": [_scheme(row) for row in schemes.values()],
        "limits": {
            each.letter: {"short": each.short, "label": each.label, "restsOn": each.rests_on}
            for each in LIMITS.values()
        },
        "chains": [_chain(report, each, schemes) for each in choices],
        "hosts": [_host(host) for host in report.hosts],
        "answers": answers,
        "texts": list(texts),
    }
    templates = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    page = templates.get_template("explore.html.jinja").render(
        data=data,
        report=report,
        has_paper=has_paper,
        cautions=marks.cautions(schemes.values()),
        verifications=list(_verifications(report)),
        plots={
            f"{at}-{place}": size_against_speed(points, sent)
            for at, host in enumerate(hosts)
            for place, sent in _SENT.items()
            if (points := list(_points(host, list(schemes), sends_key=place == "transaction")))
        },
    )
    write_atomically(report_folder / PAGE, page)


def _scheme(row: Row) -> Row:
    return {"id": row["scheme"], "name": row["scheme_name"], "colour": style.family_colour(row["family"])}


def _host(host: HostReport) -> Row:
    machine = host.machine
    about = f"Times: the run of {machine['ended'][:10]} on {host.name}, {machine['cpu_model']}."
    return {
        "value": host.name,
        "said": host.label,
        "processor": machine["cpu_model"],
        "about": about,
        "caveats": " ".join(marks.caveats(host.report, host)),
        "words": _words("--campaign", [machine["campaign"]]) + _words("--host", [host.name]),
    }


def _chain(report: Report, choices: Choices, schemes: Mapping[str, Row]) -> Row:
    chain, where = choices.chain, {"scenario": choices.scenario}
    kinds = [
        {
            "value": row["transaction"],
            "said": row["transaction_name"],
            "words": _words("--transaction", filter(None, [row["transaction"]])),
        }
        for row in report.rows("transactions", **where)
    ]
    rules = [
        [wording.opening(said), row["rule"], row["status"], row["source"]]
        for row in report.rows("chain_rules", **where)
        if (said := rule_in_words(row))
    ]
    # The command ignores a space, which keeps a name from looking like an option.
    typed = " " * choices.scenario.startswith("-") + choices.scenario
    return {
        "value": choices.scenario,
        "said": chain.name,
        "words": f" {shlex.quote(typed)}",
        "about": f"{chain.description} {how_far_checked(*report.rows('chains', **where))}".strip(),
        "native": schemes.get(chain.native_scheme or "", {}).get("scheme_name", chain.native_scheme),
        "isSharded": chain.shards > 1,
        "kinds": kinds,
        "places": [_option(name, each) for name, each in choices.key_places.items()],
        "levels": [_option(name, each) for name, each in choices.levels.items()],
        "assumptions": [
            {"key": key, "steps": [_option(str(at), each) for at, each in enumerate(steps)]}
            for key, steps in choices.assumptions.items()
        ],
        "rules": rules,
    }


def _option(value: str, option: Option) -> Row:
    return {"value": value, "said": option.said, "words": _words("--set", as_overrides(option.change))}


def _words(option: str, values: Iterable[str]) -> str:
    """What a choice adds to the command."""
    return "".join(f" {option}{'=' if each[:1] == '-' else ' '}{shlex.quote(each)}" for each in values)


def _verified(host: HostReport, scheme: str) -> Row | None:
    row = host.row("operations", scheme=scheme, operation="verify", primary=True)
    return row if row and row["shown_median_ns"] else None


def _points(candidates: Candidates, schemes: Sequence[str], *, sends_key: bool) -> Iterator[Point]:
    for number, scheme in enumerate(schemes):
        if (row := _verified(candidates.host, scheme)) and (
            sized := candidates.by_size(scheme, Chain(target_tps=1))
        ):
            size = sized.sizes.mean_signature_bytes + sized.sizes.public_key_bytes * sends_key
            family = wording.remarked(row["family"], remarks(row, Remark.BROKEN))
            yield Point(number, style.scheme_label(row), family, size, row["shown_median_ns"])


def _verifications(report: Report) -> Iterator[list[str]]:
    for scheme in report.schemes:
        rows = (_verified(host, scheme["scheme"]) for host in report.hosts)
        yield [
            style.scheme_label(scheme),
            wording.whole(scheme["public_key_bytes"]),
            wording.whole(scheme["signature_bytes_mean"] or scheme["max_signature_bytes"]),
            *(
                "~" * bool(doubt(row)) + wording.microseconds(row["shown_median_ns"]) if row else wording.DASH
                for row in rows
            ),
        ]
