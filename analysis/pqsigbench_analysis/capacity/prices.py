"""Prices for verification that cover the slowest input that is known: in gas, and as time per weight unit."""

import math
from collections.abc import Iterator, Mapping

from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.transactions import Sizes, signature_weight
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time, median_in, time_of
from pqsigbench_analysis.workloads.rejection import CRAFTED, INPUTS, SAMPLE

_BIP_340 = "schnorr-secp256k1"


def gas_rows(host: HostReport, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """A chain's own scheme keeps its price."""
    for scenario, chain in chains.items():
        per_microsecond = chain.gas_per_microsecond
        for subject in host.rows("rejection", input="valid") if chain.native_gas or per_microsecond else []:
            if not (inputs := _inputs(host, subject)):
                continue
            usual = _usual_rows(host, chain) if chain.native_gas else []
            time = _time(inputs, usual, chain.time)
            row = _slowest(inputs, time)
            by_time = per_microsecond and math.ceil(per_microsecond * row["slowest_ns"] / 1e3)
            if by_time or usual:
                row |= _by_ratio(host, chain, row, usual, time)
                yield row | {
                    "scenario": scenario,
                    "gas_per_microsecond": per_microsecond,
                    "gas_by_time": by_time,
                }


def _inputs(host: HostReport, subject: Row) -> list[Row]:
    """A price needs every class of input. A crafted one does nearly the most work that any input can."""
    rows = {row["input"]: row for row in host.rows("rejection", **subject_of(subject)) if row["median_ns"]}
    if not rows.keys() >= set(INPUTS):
        return []
    return [rows[CRAFTED], rows["valid"]] if CRAFTED in rows else list(rows.values())


def _is_crafted(inputs: list[Row]) -> bool:
    return any(row["input"] == CRAFTED for row in inputs)


def _time(inputs: list[Row], usual: list[Row], wanted: Time) -> Time:
    """A sample's slowest input has an undisturbed time only where inputs were repeated."""
    known = _is_crafted(inputs) or all(row["quiet_slowest_input_ns"] for row in inputs)
    return time_of(*inputs, *usual, wanted=wanted) if known else Time.AS_FOUND


def _slowest(inputs: list[Row], time: Time) -> Row:
    crafted, column = _is_crafted(inputs), time.column("slowest_input_ns")

    def slowest_ns(row: Row) -> float:
        """The slowest single call is an interrupt, not an input. Without repeats, the percentile serves."""
        return median_in(row, time).value if crafted else float(row[column] or row["p99_ns"])

    row = max(inputs, key=slowest_ns)
    return row | {
        "time": time,
        "slowest_input": row["input"],
        "slowest_ns": slowest_ns(row),
        "per_input": crafted or all(each[column] for each in inputs),
        "worst_case": CRAFTED if crafted else SAMPLE,
    }


def _usual_rows(host: HostReport, chain: Chain) -> list[Row]:
    """Those that time the chain's own scheme on valid input."""
    reference = host.row("rejection", scheme=chain.native_scheme, input="valid", primary=True)
    if not (reference and _inputs(host, reference)):
        return []
    verify = host.rows("operations", operation="verify", **subject_of(reference))
    return [row for row in (reference, *verify) if row["median_ns"]]


def _by_ratio(host: HostReport, chain: Chain, row: Row, usual_rows: list[Row], time: Time) -> Row:
    if not (usual_rows and (gas := chain.native_gas)):
        return dict.fromkeys(
            ("reference_scheme", "reference_run", "reference_ns", "reference_gas", "verification_gas")
        )
    # The lower median. Noise only adds time, and in the reference would lower every price.
    usual = min(usual_rows, key=lambda each: median_in(each, time).value)
    reference_ns = median_in(usual, time).value * _shift(host, row, usual, time)
    ratio = 1 if subject_of(row) == subject_of(usual) else row["slowest_ns"] / reference_ns
    return {
        "reference_scheme": usual["scheme"],
        "reference_run": usual["run"],
        "reference_ns": reference_ns,
        "reference_gas": gas,
        "verification_gas": math.ceil(gas * ratio),
    }


def _shift(host: HostReport, row: Row, usual: Row, time: Time) -> float:
    """How much slower the machine was in the first row's run than in the second's, by the baseline."""
    if row["run"] == usual["run"]:
        return 1
    pair = host.pair("verify", row, usual)
    above, below = (
        host.beside("operations", each, operation="verify", run=each["run"]) for each in (row, usual)
    )
    if pair and pair["time"] == time and pair["ratio"] and above and below:
        # The pair's ratio is the plain one without that shift.
        return float(median_in(above, time).value / median_in(below, time).value / pair["ratio"])
    rounds = host.frame("rounds", scheme=usual["scheme"], control=False)
    by_run = rounds.groupby("run")["median_ns"].median()
    known = time == Time.AS_FOUND and row["run"] in by_run and usual["run"] in by_run
    return float(by_run[row["run"]] / by_run[usual["run"]]) if known else 1


def proposal_rows(chains: Mapping[str, Chain]) -> Iterator[Row]:
    for scenario, chain in chains.items():
        yield from ({"scenario": scenario, **each.model_dump()} for each in chain.proposed_gas)


def weight_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    """A script can use one key for many signatures, so the signature's weight alone must pay for its time."""
    host = candidates.host
    schnorr = host.row("sizes", scheme=_BIP_340, primary=True)
    reference = _inputs(host, schnorr) if schnorr else []
    for scenario, chain in chains.items():
        for subject, candidate in candidates.entrants(chain) if chain.block_weight else []:
            if not (inputs := _inputs(host, subject)):
                continue
            time = _time(inputs, [], _time(reference, [], chain.time))
            row, load = _per_weight(inputs, candidate.sizes, time), candidate.load(chain)
            bip340 = (
                _per_weight(reference, candidates.sizes(schnorr), time) if schnorr and reference else None
            )
            spend_ns = sum(candidate.work(chain, load.transaction)) * 1e9
            yield row | {
                "scenario": scenario,
                "over_bip340": bip340 and row["ns_per_signature_weight"] / bip340["ns_per_signature_weight"],
                "ns_per_weight": spend_ns / (load.size.weight or math.nan),
                "full_block_ns": spend_ns * (load.per_block or 0),
                "spend_time": candidate.time_on(chain),
            }


def _per_weight(inputs: list[Row], sizes: Sizes, time: Time) -> Row:
    row, weight = _slowest(inputs, time), signature_weight(sizes.mean_signature_bytes)
    return row | {"signature_weight": weight, "ns_per_signature_weight": row["slowest_ns"] / weight}
