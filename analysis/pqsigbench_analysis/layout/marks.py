"""The signs that follow a name or a number in print, and the notes that explain them."""

from collections.abc import Iterable

from pqsigbench_analysis.layout import wording
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import CAUTIONS, Doubt, Remark, doubt, is_upper_bound, remarks
from pqsigbench_analysis.tables.report import HostReport, Report
from pqsigbench_analysis.tables.times import Time

BROKEN = "†"
OWN_CODE = "‡"
CEILING = "¶"
NOISY = "\N{SUPERSCRIPT LATIN SMALL LETTER N}"
AS_FOUND = "\N{MODIFIER LETTER SMALL F}"
TOO_LITTLE_DATA = "\N{MODIFIER LETTER SMALL D}"
SCALED_DOWN = "\N{MODIFIER LETTER SMALL S}"
UNPAIRED = "\N{MODIFIER LETTER SMALL U}"
CLOSE = "≈"
SIZE_ONLY = "§"
CAUTION = "\N{DIAMOND OPERATOR}"
AT_LEAST = "≥"
OF_A_NAME = {Remark.BROKEN: BROKEN, Remark.OWN_CODE: OWN_CODE, Remark.CEILING: CEILING}
_OF_A_TIME = {Doubt.AS_FOUND: AS_FOUND, Doubt.NOISY: NOISY, Doubt.TOO_LITTLE_DATA: TOO_LITTLE_DATA, None: ""}

UNPRICED = f"{AT_LEAST}{wording.TIE}The chain charges for verification, and has no price for this scheme."
NO_MEASUREMENT = "No measurement: these numbers only exercise the pipeline."
EMULATED = "The host is emulated: its times say nothing about any hardware."
SEVERAL_RUNS = "The cells come from several runs, and times of different runs are unpaired."


def name(row: Row) -> str:
    """A scheme's name in a table."""
    signs = OF_A_NAME | {Remark.SIZE_ONLY: SIZE_ONLY}
    marked = "".join(signs[each] for each in remarks(row, *signs)) + CAUTION * bool(remarks(row, *CAUTIONS))
    return str(row["scheme_name"]) + marked


def cautions(rows: Iterable[Row]) -> list[str]:
    """What a reader must know before choosing one of these schemes, each thing once."""
    said = []
    for row in rows:
        if remarks(row, Remark.MALLEABLE):
            said.append(
                f"{row['scheme_name']} is malleable: anyone can alter a signature so that it stays valid. "
                "A chain that names a transaction by its hash must leave the signature out of that."
            )
        if remarks(row, Remark.UNOFFICIAL):
            said.append(f"{row['scheme_name']}: {wording.sentence(row['unofficial_note'])}")
    return list(dict.fromkeys(said))


def subject(row: Row) -> str:
    """The same in a table that has no column for the implementation."""
    return name(row) if row["primary"] else f"{name(row)}, {row['implementation']}"


def spoken_name(row: Row, report: Report) -> str:
    """A scheme's name in a sentence."""
    words = dict(zip(OF_A_NAME, (report.broken_phrase, "our own implementation", "a ceiling"), strict=True))
    words |= {Remark.MALLEABLE: "malleable", Remark.UNOFFICIAL: "not its authors\u2019 code"}
    return wording.remarked(row["scheme_name"], (words[each] for each in remarks(row, *words)), "; ")


def fee(row: Row) -> str:
    """Of a row of `headroom.csv`. One that leaves out a price which the chain would ask is a lower bound."""
    return AT_LEAST * bool(row["unpriced"]) + wording.fee(row["fee"], row["fee_unit"])


def fee_multiple(row: Row) -> str:
    return AT_LEAST * bool(row["unpriced"] and row["fee_multiple"]) + wording.multiple(row["fee_multiple"])


def rate(row: Row) -> str:
    return at_most(row) + wording.figure(row["sustainable_tps"])


def share_of_today(row: Row) -> str:
    return at_most(row) * bool(row["share_of_today"]) + wording.share(row["share_of_today"])


def at_most(row: Row) -> str:
    return "≤" * is_upper_bound(row)


def trust(row: Row) -> str:
    return _OF_A_TIME[doubt(row)]


def quality(row: Row) -> str:
    return trust(row) + SCALED_DOWN * bool(row["scaled_down"])


def as_found(row: Row, column: str = "time") -> str:
    return AS_FOUND if row[column] == Time.AS_FOUND else ""


def explanations(text: str, report: Report) -> list[str]:
    """One for each mark in the text."""
    meanings = {
        BROKEN: f"{report.broken_phrase.capitalize()}; never recommended.",
        OWN_CODE: "This project\u2019s implementation, not that of the scheme\u2019s authors.",
        CEILING: "A ceiling: it only verifies, shows what tuned code can reach, and is never ranked.",
        SIZE_ONLY: (
            "Known by size alone and never ranked: the processor was not measured, and may allow less."
        ),
        AS_FOUND: "Time as found, noise included: the run could not tell the undisturbed time.",
        NOISY: "Noisy: it may be off by more than 5%, or rests on far fewer of its samples than the others.",
        TOO_LITTLE_DATA: "Too little data: the interval is wider than ±10%, or there is none.",
        SCALED_DOWN: "Fewer samples or a smaller block than the other schemes have.",
        UNPAIRED: "Unpaired: the two did not run in the same rounds.",
        CLOSE: "Too close to call.",
    }
    if CAUTION in text:
        rows = report.rows("sizes") + report.rows("headroom", size_only=True)
        meanings[CAUTION] = " ".join(cautions(row for row in rows if name(row) in text))
    return [f"{mark}\N{NO-BREAK SPACE}{meaning}" for mark, meaning in meanings.items() if mark in text]


def caveats(report: Report, host: HostReport | None) -> list[str]:
    """What a table or a figure must say of itself, since it may be printed without the paper."""
    measured = host.machine["measurement"] if host else report.is_measurement
    said = {
        NO_MEASUREMENT: not measured,
        EMULATED: host and host.emulated,
        SEVERAL_RUNS: host and host.machine["extends"],
    }
    return [caveat for caveat, applies in said.items() if applies]
