"""From sources to a sealed run, host by host. The Snakefile defines `invocation`, `graph` and `PROCESSORS`."""


rule fetch:
    output:
        graph.fetch_receipt("{source}"),
    log:
        graph.log("fetch-{source}"),
    threads: 0
    resources:
        processors=1,
    run:
        invocation.fetch(wildcards, output, log)


rule build:
    input:
        graph.build_inputs,
    output:
        graph.receipt("{host}", "build/{name}"),
    log:
        graph.log("{host}", "build-{name}"),
    threads: 0
    resources:
        # Two at once, since each leaves cores idle while it configures and links.
        processors=lambda wildcards: max(PROCESSORS // 2, 1) if graph.builds_here(wildcards) else 0,
    run:
        invocation.host_job("build", wildcards, input, output, log)


# It seals a run under results/raw. That is no declared output, because Snakemake deletes those.
rule measure:
    input:
        own=graph.measure_inputs,
        peers=graph.peer_inputs,
    output:
        graph.receipt("{host}", "measure"),
    log:
        graph.log("{host}", "measure"),
    threads: 0
    run:
        invocation.host_job("measure", wildcards, input.own, output, log)


use rule build as build_on_slurm with:
    output:
        graph.receipt("{host}", "build/{name}", on_slurm=True),
    threads: 1
    resources:
        processors=0,
        **graph.slurm_resources(exclusive=False),


use rule measure as measure_on_slurm with:
    output:
        graph.receipt("{host}", "measure", on_slurm=True),
    threads: 1
    resources:
        **graph.slurm_resources(exclusive=True),
