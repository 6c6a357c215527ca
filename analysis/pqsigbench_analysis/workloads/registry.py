"""Every workload, in the order of its figures.

Each has its `TABLE` and `rows(LoadedHost)`, and by name its `FIGURES` and `PAPER_TABLES`, which take a host.
"""

from pqsigbench_analysis.workloads import (
    aggregates,
    batches,
    bitcoin,
    bitcoin_core,
    blocks,
    cold,
    message_sizes,
    networks,
    operations,
    rejection,
    scaling,
    sizes,
    statistics,
    xmss_heights,
)

_OF_CALLS = (sizes, operations, statistics, batches, aggregates, message_sizes, xmss_heights, rejection)
_OF_BLOCKS = (blocks, scaling, cold, bitcoin, bitcoin_core)
WORKLOADS = (*_OF_CALLS, *_OF_BLOCKS, networks)
