"""Wiring only. Reading it writes nothing and locks nothing. docs/architecture.md explains the graph."""

from snakemake.utils import available_cpu_count

from pqsigbench.pipeline.invocation import Invocation
from pqsigbench_analysis.terminal.summary import failures_in_the_report, print_summary

invocation = Invocation(workflow)
graph = invocation.graph
results = graph.results
invocation.listen(logger, failures_in_the_report)

# `--cores` only bounds how many jobs run at once. This shares out the controller's own processors.
PROCESSORS = available_cpu_count()
workflow.register_resource("processors", PROCESSORS)
workflow.register_resource("playbooks", 16)


onstart:
    invocation.start(logger)


onsuccess:
    invocation.end(failures_in_the_report)


onerror:
    invocation.end_after_failure(print_summary)


wildcard_constraints:
    host="[^/]+",
    name="[^/]+",


localrules:
    all,
    report,
    provision,
    fetch,
    build,
    measure,
    tables,
    figures,
    headroom,
    explore,
    notebooks,
    paper,


include: "ansible/provision.smk"
include: "bench/measure.smk"
include: "analysis/report.smk"


rule all:
    """Measure what each host lacks, and report."""
    default_target: True
    input:
        REPORT,
    log:
        graph.log("summary"),
    run:
        invocation.summary(print_summary)


rule report:
    """Report from the stored runs alone."""
    input:
        REPORT,
    log:
        graph.log("summary"),
    run:
        invocation.summary(print_summary)
