"""What the model expects of a network of the campaign, from its settings and its scheme's sizes alone."""

from pqsigbench.raw.networks import reserved_bytes
from pqsigbench_analysis.capacity.rounds import Fitted, Rounds
from pqsigbench_analysis.tables.columns import Row

# CometBFT 0.40's defaults, with which the nodes run.
_PAUSE_S, _DEADLINE_S, _BYTES_PER_SECOND_TO_A_PEER = 1, 3, 5_120_000
_VOTE_BYTES = {"ed25519": 64, "ml-dsa-65": 3_309}
_BYTES_BESIDE_A_TRANSACTION = 3


def predicted(settings: Row, fitted: Fitted = Fitted()) -> Row:  # noqa: B008
    """Its columns of `networks.csv`. They are empty for hosts whose links the campaign does not state."""
    rate, latency = settings["bandwidth_mbit_per_second"], settings["hop_latency_ms"]
    if rate is None or latency is None:
        return dict.fromkeys(("model_tps", "model_interval_s", "model_extra_rounds"))
    nodes, each = settings["nodes"], settings["transaction_bytes"] + _BYTES_BESIDE_A_TRANSACTION
    network = Rounds(
        peers=nodes - 1,
        hops=1,
        latency_s=latency / 1e3,
        bytes_per_second=min(rate * 1e6 / 8, (nodes - 1) * _BYTES_PER_SECOND_TO_A_PEER),
        pause_s=_PAUSE_S,
        deadline_s=_DEADLINE_S,
        voters=nodes,
        signature_bytes=nodes * _VOTE_BYTES[settings["vote_scheme"]],
        fitted=fitted,
    )
    count = (settings["block_bytes"] - reserved_bytes(nodes)) // each
    interval, extra_rounds = network.expected(count * each)
    return {"model_tps": count / interval, "model_interval_s": interval, "model_extra_rounds": extra_rounds}
