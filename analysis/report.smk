"""From stored runs to the report. The Snakefile defines `invocation`, `graph` and `results`."""

import sys
from pathlib import Path

import pqsigbench
import pqsigbench_analysis
from pqsigbench.paths import WORKFLOW
from pqsigbench.pipeline.report_step import ReportStep
from pqsigbench_analysis.capacity.chain_files import load_chains
from pqsigbench_analysis.outputs import OUTPUTS
from pqsigbench_analysis.paper.document import DOCUMENTS, NO_TEX
from pqsigbench_analysis.paper.floats import HOST_TABLES
from pqsigbench_analysis.paper.settings import load_settings, settings_files
from pqsigbench_analysis.paper.typesetting import missing_tex

CHAINS = graph.configs / "chains"
# It gives each scheme its labels, and lists those that are known by size alone.
CATALOGUE = [graph.configs / "additions.yml", graph.configs / "schemes.yml", WORKFLOW / "configs" / "schemes.yml"]
# A mistake in a chain file or in the paper's settings must not wait for the end of a measurement.
with invocation.endings.outside_a_job():
    NAMES = {name: chain.name or name for name, chain in load_chains(CHAINS).items()}
    SHOWN_CHAINS = load_settings(graph.configs, NAMES).chains

CODE = [Path(pqsigbench_analysis.__file__).parent]
CODE += [Path(pqsigbench.__file__).parent / name for name in ("raw", "config")]
FOLDERS = [f"--results={results.root.absolute()}", f"--campaign={results.campaign}"]
WRITTEN = {name: [results.report / file for file in files] for name, files in OUTPUTS.items()}
PDF = [] if missing_tex() else [results.report / f"{name}.pdf" for name in DOCUMENTS]

analysis_step = lambda name, after=(), data=(), options=(), code=(), more=(), **rest: ReportStep(
    name=name,
    command=[
        *(sys.executable, "-m", "pqsigbench_analysis", name),
        *(*FOLDERS, f"--configs={graph.configs}", *options),
    ],
    code=[*CODE, *code],
    data=data,
    after=after,
    outputs=[*WRITTEN[name], *more],
    settings=options,
    work=results.work,
    **rest,
)
TABLES = analysis_step(
    "tables",
    data=[results.raw, results.host_failures, *CATALOGUE],
    options=[f"--featured-host={graph.options.featured_host}", *(f"--run={run}" for run in graph.options.run)],
)
FIGURES = analysis_step("figures", after=[TABLES])
HEADROOM = analysis_step(
    "headroom", after=[TABLES], data=[CHAINS, *CATALOGUE], options=[f"--chain={each}" for each in SHOWN_CHAINS]
)
EXPLORE = analysis_step("explore", after=[TABLES, HEADROOM], data=[CHAINS, *CATALOGUE])
NOTEBOOKS = analysis_step(
    "notebooks",
    after=[TABLES, FIGURES, HEADROOM],
    code=[WORKFLOW / "analysis" / "notebooks"],
    data=[graph.configs / "notebooks"],
)
PAPER = analysis_step(
    "paper",
    after=[TABLES, FIGURES, HEADROOM, NOTEBOOKS],
    code=[WORKFLOW / "paper"],
    data=settings_files(graph.configs),
    more=[results.report / HOST_TABLES, *PDF],
    # Without TeX the step still writes the .tex files, and says what to install.
    allowed_statuses=(0, NO_TEX),
)
graph.report_steps = [TABLES, FIGURES, HEADROOM, EXPLORE, NOTEBOOKS, PAPER]

# What `snakemake --report` shows.
KINDS = {".csv": "Tables", ".png": "Figures", ".html": "Notebooks"}
shown = lambda files: [report(str(f), category=KINDS[f.suffix]) if f.suffix in KINDS else f for f in files]


rule tables:
    input:
        graph.report_inputs(TABLES),
    output:
        shown(TABLES.outputs),
    log:
        TABLES.log,
    run:
        invocation.report_step(TABLES)


rule figures:
    input:
        graph.report_inputs(FIGURES),
    output:
        shown(FIGURES.outputs),
    log:
        FIGURES.log,
    resources:
        processors=1,
    run:
        invocation.report_step(FIGURES)


rule headroom:
    input:
        graph.report_inputs(HEADROOM),
    output:
        shown(HEADROOM.outputs),
    log:
        HEADROOM.log,
    resources:
        processors=1,
    run:
        invocation.report_step(HEADROOM)


rule explore:
    input:
        graph.report_inputs(EXPLORE),
    output:
        [report(str(file), category="Page") for file in EXPLORE.outputs],
    log:
        EXPLORE.log,
    resources:
        processors=1,
    run:
        invocation.report_step(EXPLORE)


rule notebooks:
    input:
        graph.report_inputs(NOTEBOOKS),
    output:
        shown(file for file in NOTEBOOKS.outputs if file.suffix != ".ipynb"),
        # Snakemake must not delete these first: the step keeps a notebook that its reader has edited.
        [update(str(file)) for file in NOTEBOOKS.outputs if file.suffix == ".ipynb"],
    log:
        NOTEBOOKS.log,
    resources:
        processors=1,
    run:
        invocation.report_step(NOTEBOOKS)


rule paper:
    input:
        graph.report_inputs(PAPER),
    output:
        WRITTEN["paper"],
        directory(results.report / HOST_TABLES),
        [report(str(file), category="Paper") for file in PDF],
    log:
        PAPER.log,
    run:
        invocation.report_step(PAPER)


REPORT = [file for step in graph.report_steps for file in step.outputs]
