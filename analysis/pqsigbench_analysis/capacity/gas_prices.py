"""A price in gas for one verification: in all, and as a precompile's base and price for each word."""

import math
from collections.abc import Iterator, Mapping

from pqsigbench_analysis.capacity import parts
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.slowest import inputs_of, slowest_of, time_for
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport, subject_of
from pqsigbench_analysis.tables.times import Time, median_in

_WORD_BYTES = 32
_RECOVERING = {"ecdsa-secp256k1": "ecdsa-secp256k1-recovery"}
_OF_THE_REFERENCE = ("reference_scheme", "reference_run", "reference_ns", "reference_gas", "verification_gas")


def recovering_native(chain: Chain) -> str | None:
    """A chain whose ECDSA transactions carry no key recovers it, and its price is that of `ecrecover`."""
    native = chain.native
    return _RECOVERING.get(native.scheme) if native and not native.public_key_bytes else None


def gas_rows(host: HostReport, chains: Mapping[str, Chain]) -> Iterator[Row]:
    for scenario, chain in chains.items():
        for subject in host.rows("rejection", input="valid"):
            if row := gas_price(host, chain, subject):
                yield row | _as_precompile(host, row) | {"scenario": scenario}


def gas_price(host: HostReport, chain: Chain, subject: Row) -> Row | None:
    """By its ratio to the chain's own scheme, which keeps its price, and by time."""
    usual, per_microsecond = _usual_rows(host, chain), chain.gas_per_microsecond
    if not ((usual or per_microsecond) and (inputs := inputs_of(host, subject))):
        return None
    row = slowest_of(inputs, time := time_for(inputs, usual, chain.time))
    by_time = per_microsecond and math.ceil(per_microsecond * row["slowest_ns"] / 1e3)
    row |= {"gas_per_microsecond": per_microsecond, "gas_by_time": by_time}
    return row | _by_ratio(host, chain, row, usual, time)


def price_of(row: Row) -> int:
    """By ratio where there is one, since that depends less on the machine."""
    return int(row["verification_gas"] or row["gas_by_time"])


def mgas_per_second(gas: float, row: Row) -> float:
    """How fast a node would get through a block of the slowest input, at that price."""
    return float(gas / row["slowest_ns"] * 1e3)


def _as_precompile(host: HostReport, row: Row) -> Row:
    """The words of the measured message come out of the base, so that the two add up to the price."""
    gas, found = price_of(row), dict.fromkeys(("precompile_base_gas", "precompile_gas_per_word"))
    if (main := parts.main_row(host, row, row["time"])) and "operation" in main:
        node = parts.node_parts(host, row["time"], "value")
        own = parts.signature_parts(host, main, node.hash_per_byte if node else 0, row["time"], "value")
        if per_word := _WORD_BYTES * own.per_message_byte * 1e9 * gas / row["slowest_ns"]:
            base = gas - per_word * math.ceil(own.message_bytes / _WORD_BYTES)
            found = dict(zip(found, (max(math.ceil(base), 0), math.ceil(per_word)), strict=True))
    return found | {"mgas_per_second": mgas_per_second(gas, row)}


def _usual_rows(host: HostReport, chain: Chain) -> list[Row]:
    """Those that time the chain's own scheme on valid input."""
    if not ((native := chain.native) and native.verification_gas):
        return []
    for scheme in filter(None, (recovering_native(chain), native.scheme)):
        reference = host.row("rejection", scheme=scheme, input="valid", primary=True)
        if reference and inputs_of(host, reference):
            verify = host.rows("operations", operation="verify", **subject_of(reference))
            return [row for row in (reference, *verify) if row["median_ns"]]
    return []


def _by_ratio(host: HostReport, chain: Chain, row: Row, usual_rows: list[Row], time: Time) -> Row:
    if not (usual_rows and (gas := chain.native_gas)):
        return dict.fromkeys(_OF_THE_REFERENCE)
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
