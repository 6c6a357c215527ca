"""The LaTeX sources of the paper and its supplement, from the templates in `paper/`."""

import re
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from pqsigbench_analysis.findings import answers, ceiling, levels, ranking
from pqsigbench_analysis.findings import observations as findings
from pqsigbench_analysis.findings.claims import checks, published
from pqsigbench_analysis.findings.claims import judging as claims
from pqsigbench_analysis.layout import marks, wording
from pqsigbench_analysis.layout.tex import escape
from pqsigbench_analysis.paper import assumptions
from pqsigbench_analysis.paper.floats import write_floats
from pqsigbench_analysis.paper.placement import Floats
from pqsigbench_analysis.paper.settings import PaperSettings
from pqsigbench_analysis.tables.report import MEASURE_VERBS, Report

_FILTERS = (
    *(wording.rounded, wording.whole, wording.multiple, wording.percent, wording.duration, wording.size),
    *(wording.counted, wording.out_of, wording.series, wording.sentence, wording.spaced, wording.headroom),
    *(wording.opening, wording.clipped, assumptions.change),
)
_BIBLIOGRAPHY = "%BIBLIOGRAPHY"


def _printed(value: object) -> Markup:
    """Whatever a template prints is plain text, unless it was made as LaTeX."""
    return value if isinstance(value, Markup) else escape(str(value))


def template_environment(folder: Path) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(folder),
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
        line_statement_prefix="%%",
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        # With this, a macro's result is Markup, and is not escaped twice.
        autoescape=True,
        finalize=_printed,
    )
    templates.filters.update({function.__name__: function for function in _FILTERS})
    return templates


def write_documents(
    report: Report, template_folder: Path, settings: PaperSettings | None = None
) -> dict[str, str]:
    """Writes the tables and figures into the report's folder, and returns the sources that input them."""
    settings, templates = settings or PaperSettings(), template_environment(template_folder)
    host, chains = report.hosts[0], answers.shown_chains(report, settings.chains)
    floats = Floats(write_floats(templates, report, chains))
    templates.filters["named"] = partial(marks.spoken_name, report=report)
    templates.tests["post_quantum"] = ranking.is_post_quantum
    templates.tests["eligible"] = ranking.is_eligible
    templates.globals.update(
        report=report,
        host=host,
        settings=settings,
        chains=chains,
        headline=answers.headline(host, chains),
        floats=floats,
        see=floats.see,
        place=floats.place,
        answers=answers,
        levels=levels,
        ranking=ranking,
        findings=findings,
        ceiling=ceiling,
        measure_verbs=MEASURE_VERBS,
        checks=checks,
        published=published,
        claims=claims.judge_all(report),
    )
    sources = {"report": templates.get_template("main.tex.j2").render()}
    floats.begin_supplement()
    sources["supplement"] = templates.get_template("supplement.tex.j2").render()
    references = (template_folder / "references.tex").read_text()
    return {
        name: _with_bibliography(floats.with_numbers(source), references) for name, source in sources.items()
    }


def write_sources(report: Report, template_folder: Path) -> str:
    """The same, for a caller that wants only the paper."""
    return write_documents(report, template_folder)["report"]


def _with_bibliography(source: str, references: str) -> str:
    """What is cited depends on the data, so each document lists just that, in its own order."""
    entries = dict(re.findall(r"^\\bibitem\{(\w+)\}(.*?)(?=^\\bibitem|\Z)", references, re.M | re.S))
    cited = [key.strip() for keys in re.findall(r"\\cite\{(.*?)\}", source) for key in keys.split(",")]
    listed = "".join(rf"\bibitem{{{key}}}{entries[key]}" for key in dict.fromkeys(cited) if key in entries)
    bibliography = f"\\begin{{thebibliography}}{{99}}\n{listed}\\end{{thebibliography}}" if listed else ""
    return source.replace(f"\n{_BIBLIOGRAPHY}\n", f"\n{bibliography}\n")
