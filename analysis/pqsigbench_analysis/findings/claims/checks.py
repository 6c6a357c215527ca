"""What one host's results say of a published claim that names no processor."""

import math

from pqsigbench_analysis.findings.claims import like_code, published
from pqsigbench_analysis.findings.claims.like_code import Code, Comparison
from pqsigbench_analysis.findings.claims.rulings import (
    ABSENT,
    BYTES_A_TRANSFER,
    GAS_MARGIN,
    HARDLY,
    Finding,
    Ruling,
    of_all,
    within,
)
from pqsigbench_analysis.findings.ranking import timed
from pqsigbench_analysis.layout import marks
from pqsigbench_analysis.layout.wording import counted, duration, series, whole
from pqsigbench_analysis.statistics.intervals import Estimate
from pqsigbench_analysis.statistics.ratios import Verdict
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.report import HostReport
from pqsigbench_analysis.tables.times import estimate_in

_ECRECOVER = ("ecdsa-secp256k1-recovery", "ecdsa-secp256k1")
_ORDERS = {
    Verdict.FASTER: Ruling.HOLDS,
    Verdict.SLOWER: Ruling.FAILS,
    Verdict.TOO_CLOSE: Ruling.UNDECIDED,
}


def faster(host: HostReport, measure: str, scheme: str, than: str) -> Finding:
    if host.machine["architecture"] != "x86_64":
        return Finding(Ruling.UNTESTED, "The claim is about x86-64.")
    if not (found := like_code.in_like_code(host, measure, scheme, than)):
        ran = {scheme, than} <= {row["scheme"] for row in timed(host, measure)}
        return Finding(Ruling.UNTESTED, "This run lacks the two in like code.") if ran else ABSENT
    ours = [f"{code.capitalize()}{_others(each, scheme, than)}: {each}." for code, each in found.items()]
    details = [f"{code.capitalize()}: {times_and_code(each)}." for code, each in found.items()]
    return Finding(_order(list(found.values())), " ".join(ours), " ".join(details))


def _order(comparisons: list[Comparison]) -> Ruling:
    """A kind of code with too little data shows nothing, and so does not count."""
    shown = {_ORDERS[each.verdict] for each in comparisons if each.verdict in _ORDERS}
    if len(shown) > 1:
        return Ruling.DEPENDS if Ruling.HOLDS in shown else Ruling.FAILS
    return shown.pop() if shown else Ruling.TOO_LITTLE_DATA


def _others(comparison: Comparison, *schemes: str) -> str:
    """Names a scheme that stands in for one of the claim's."""
    rows = (comparison.row, comparison.reference)
    return "".join(f", as {row['scheme_name']}" for row in rows if row["scheme"] not in schemes)


def times_and_code(comparison: Comparison) -> str:
    sides = zip(comparison.times_ns, (comparison.row, comparison.reference), strict=True)
    return " against ".join(f"{duration(ns)} ({row['implementation']})" for ns, row in sides)


def spend_faster(host: HostReport, scheme: str, than: str) -> Finding:
    """In Bitcoin Core's interpreter, where the claim was measured, or else in our own check."""
    in_core = bool(host.row("bitcoin_core", scheme=than))
    measure = "bitcoin-core" if in_core else "bitcoin"
    found = faster(host, measure, scheme, than)
    if found is ABSENT:
        return found
    ours = f"{'In Core' if in_core else 'In our own check, not Core'}. {found.ours}"
    library, reference = (
        next(iter(timed(host, measure, scheme=each, primary=True)), None) for each in (scheme, than)
    )
    unlike = like_code.compare(host, measure, library, reference)
    if unlike and unlike.is_unlike(measure):
        ours += f" Not judged, since the code is unlike: {unlike} with {unlike.row['implementation']}."
    return Finding(found.outcome, ours, found.detail)


def _agreement(agrees: dict[str, bool], of: int, detail: list[str]) -> Finding:
    if not agrees:
        return ABSENT
    if differing := [name for name, equal in agrees.items() if not equal]:
        return Finding(Ruling.FAILS, f"Different for {series(differing)}.", " ".join(detail))
    ours = (
        f"All {of} agree."
        if len(agrees) == of
        else f"We ran {len(agrees)} of the {of}, without a difference."
    )
    return Finding(Ruling.HOLDS, ours, " ".join(detail))


def key_and_signature_sizes(host: HostReport) -> Finding:
    agrees, varying = {}, []
    for row in host.rows("sizes", primary=True):
        if (theirs := published.PROTOTYPE.get(row["scheme"])) and row["signature_bytes_mean"]:
            least, most = row["signature_bytes_min"], row["signature_bytes_max"]
            fits = least <= theirs.signature_bytes <= most and (least == most or not theirs.exact)
            agrees[marks.name(row)] = fits and row["public_key_bytes"] == theirs.public_key_bytes
            if not theirs.exact:
                lengths = f"{whole(theirs.signature_bytes)} bytes, and ours {whole(least)} to {whole(most)}"
                varying.append(f"Its {row['scheme_name']} signature has {lengths}.")
    return _agreement(agrees, len(published.PROTOTYPE), varying)


def block_sizes(host: HostReport) -> Finding:
    agrees, varying = {}, []
    for row in timed(host, "transfer", primary=True, transactions=published.PROTOTYPE_TRANSFERS):
        if (theirs := published.PROTOTYPE.get(row["scheme"])) and theirs.block_bytes:
            allowed = 0 if theirs.exact else BYTES_A_TRANSFER * published.PROTOTYPE_TRANSFERS
            agrees[marks.name(row)] = abs(row["block_bytes"] - theirs.block_bytes) <= allowed
            if not theirs.exact:
                lengths = f"{whole(theirs.block_bytes)} bytes, and ours {whole(row['block_bytes'])}"
                varying.append(f"Its {row['scheme_name']} block has {lengths}.")
    return _agreement(agrees, sum(bool(each.block_bytes) for each in published.PROTOTYPE.values()), varying)


def tampering(host: HostReport) -> Finding:
    """The harness times no block that its validator accepts after tampering, so each row is a pass."""
    schemes = {row["scheme"] for row in timed(host, "transfer")}
    return Finding(Ruling.HOLDS, f"Refused with {counted(len(schemes), 'scheme')}.") if schemes else ABSENT


def flat_in_height(host: HostReport, operation: str) -> Finding:
    rows = [row for row in host.rows("xmss_heights", operation=operation, primary=True) if row["over_lowest"]]
    if len(rows) < 3:
        return Finding(Ruling.UNTESTED, "This run has fewer than three heights.")
    if operation == "sign" and not all(row["life_points"] for row in rows):
        return Finding(Ruling.UNTESTED, "This run timed a different stretch of each key\u2019s life.")
    lowest, *others = sorted(rows, key=lambda row: row["tree_height"])
    outcome = of_all([within(_over_lowest(row), 1 / HARDLY, HARDLY) for row in others])
    furthest = max(others, key=lambda row: abs(math.log(row["over_lowest"])))
    ratio = like_code.in_words(_over_lowest(furthest), paired=furthest["run"] == lowest["run"])
    start = "Over a key\u2019s life, height" if operation == "sign" else "Height"
    ours = f"{start} {furthest['tree_height']} over {lowest['tree_height']}: {ratio}"
    means = series(
        (f"{duration(row['shown_mean_ns'])} at {row['tree_height']}" for row in (lowest, *others)), 8
    )
    return Finding(outcome, f"{ours}.", f"By height: {means}.")


def _over_lowest(row: Row) -> Estimate:
    return estimate_in(row, "over_lowest", "over_lowest_ci_low", "over_lowest_ci_high")


def gas_covers(host: HostReport, draft: published.DraftPrice) -> Finding:
    """ECDSA's library is tuned, and so must the other scheme's be."""
    prices = [row for row in host.rows("gas_prices") if row["reference_scheme"] in _ECRECOVER]
    if not (row := like_code.in_code(prices, "verify", draft.scheme, Code.TUNED)):
        ran = any(each["scheme"] == draft.scheme for each in prices)
        return Finding(Ruling.UNTESTED, "This run lacks a tuned library for it.") if ran else ABSENT
    price = row["verification_gas"]
    ours = f"{whole(price)} gas" + f", as {row['scheme_name']}" * (row["scheme"] != draft.scheme)
    ours += ", unpaired" * (row["run"] != row["reference_run"])
    if draft.expanded_key_bytes:
        return Finding(Ruling.UNTESTED, f"We start from the ordinary key: {ours}.")
    # The slowest input has no interval, so a margin stands in for one.
    factor = 1 + max(GAS_MARGIN, host.machine["detectable_difference"] or 0)
    detail = (
        f"{duration(row['slowest_ns'])} ({row['implementation']}) against {duration(row['reference_ns'])} "
        f"for {whole(row['reference_gas'])} gas."
    )
    return Finding(within(Estimate(price, price / factor, price * factor), 0, draft.gas), f"{ours}.", detail)


def verification_orders(host: HostReport) -> dict[str, Comparison]:
    """ML-DSA-44 over Falcon-512, on which the studies disagree: in like code, and as liboqs has them."""
    if not host.is_measured or host.machine["architecture"] != "x86_64":
        return {}
    sides = (host, "verify", "ml-dsa-44", "falcon-512")
    found: dict[str, Comparison] = {code.value: each for code, each in like_code.in_like_code(*sides).items()}
    mixed = like_code.in_liboqs(*sides)
    return found | ({"liboqs": mixed} if mixed and mixed.is_unlike("verify") else {})
