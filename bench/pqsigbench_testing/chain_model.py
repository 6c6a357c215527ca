"""The chain's model for given sizes and a given time, without any table."""

from collections.abc import Mapping
from types import SimpleNamespace

from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.consensus import commit_of
from pqsigbench_analysis.capacity.headroom import capacity_columns
from pqsigbench_analysis.capacity.limits import Load
from pqsigbench_analysis.capacity.transactions import Footprint, Sizes, transaction_of


def footprint(chain: Chain, sizes: Sizes, classical: Mapping[str, Sizes] | None = None) -> Footprint:
    return transaction_of(chain, sizes, classical or {}).size


def capacity(chain: Chain, sizes: Sizes, seconds: float) -> SimpleNamespace:
    """For one signer, with no time for votes."""
    transaction = transaction_of(chain, sizes, {})
    return capacity_under(Load(chain, transaction, seconds, commit_of(chain, transaction, None)))


def capacity_under(load: Load) -> SimpleNamespace:
    """The columns of its row in `headroom.csv`, with the `footprint` and `rates` behind them."""
    row = capacity_columns("", load, {"scheme": ""})
    return SimpleNamespace(**row, footprint=load.size, rates=load.rates())
