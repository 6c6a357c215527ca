"""What a sender and a node pay on a chain, for the terminal: by kind, in all, and for votes."""

from collections.abc import Iterator

from rich.table import Table

from pqsigbench_analysis.capacity.gas_prices import mgas_per_second, price_of
from pqsigbench_analysis.findings.answers import Answer, target
from pqsigbench_analysis.findings.shown import remarks_on, shown_commits, shown_rows
from pqsigbench_analysis.layout import marks, wording
from pqsigbench_analysis.layout.wording import figure, remarked, series
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.marks import Remark, remarks
from pqsigbench_analysis.tables.report import HostReport
from pqsigbench_analysis.terminal.console import new_table


def named(row: Row, host: HostReport) -> str:
    return remarked(row["scheme"], remarks_on(row, host))


def by_kind(answer: Answer, rows: list[Row]) -> Iterator[str | Table]:
    if not (rows and (kinds := answer.kinds)):
        return
    for each in kinds:
        if each.lead:
            leaders = series((row["scheme"] for row in each.lead.leaders), 3)
            yield f"For {each.kind} alone, the best rate {target(each.subject)} the target: {leaders}."
    has_today = any(row["today_tps"] for row in rows)
    headings = ("of today", "fee multiple") if has_today else ("headroom", "tx/s")
    table = new_table(["Scheme"], [f"{each.kind}\n{heading}" for each in kinds for heading in headings])
    for row in rows:
        cells = []
        for own in (
            next(iter(shown_rows(answer.host, each.kind, scheme=row["scheme"])), None) for each in kinds
        ):
            if own and has_today:
                cells += [marks.share_of_today(own), marks.fee_multiple(own)]
            elif own:
                cells += [marks.at_most(own) + wording.headroom(own["headroom"]), marks.rate(own)]
            else:
                cells += ["", ""]
        table.add_row(named(row, answer.host), *cells)
    yield table


def of_sender_and_node(answer: Answer, rows: list[Row]) -> Iterator[str | Table]:
    if not (rows := [row for row in rows if row["sustainable_tps"]]):
        return
    yield (
        f"What a sender pays ({answer.chain['transaction_name']}), and what a node needs at the required "
        "rate. Growth is of blocks and of accounts, in a year at the rate that is carried."
    )
    if any(row["unpriced"] for row in rows):
        yield "The mark ≥ means that verification_gas has no price for the scheme, and so none is charged."
    columns = {
        "Fee": [marks.fee(row) for row in rows],
        "Fee multiple": [row["fee_multiple"] and marks.fee_multiple(row) for row in rows],
        "With registration": [_registration(row) for row in rows],
        "Cores": [row["cores_needed"] and wording.multiple(row["cores_needed"]) for row in rows],
        "Mbit/s": [figure(row["required_mbit_per_s"]) for row in rows],
        "Blocks": [wording.size(row["growth_bytes_per_year"]) for row in rows],
        "Accounts": [(grown := row["state_growth_bytes_per_year"]) and wording.size(grown) for row in rows],
    }
    filled = {heading: cells for heading, cells in columns.items() if any(cells)}
    table = new_table(["Scheme"], list(filled))
    for row, *cells in zip(rows, *filled.values(), strict=True):
        table.add_row(named(row, answer.host), *(cell or wording.DASH for cell in cells))
    yield table


def _registration(row: Row) -> str | None:
    if not (count := row["registration_transactions"]):
        return None
    return wording.fee(row["registration_fee"], row["fee_unit"]) + f" in {count:,} transactions" * bool(
        count > 1
    )


def prices(host: HostReport) -> Iterator[str | Table]:
    if not (rows := host.rows("gas_prices", primary=True)):
        return
    first = rows[0]
    anchor = f"against {first['reference_scheme']}" if first["reference_scheme"] else "by this host's time"
    yield (
        f"A price for a precompile that covers the slowest known input, {anchor}: a base, and a price for "
        "each 32-byte word of the message. In brackets are the Mgas a second that this host does at a price."
    )
    table = new_table(["Scheme", "Proposed"], ["Base", "Word", "As measured"])
    for row in sorted(rows, key=price_of):
        proposals = host.report.rows("gas_proposals", scheme=row["scheme"])
        table.add_row(
            named(row, host),
            "\n".join(f"{each['source']}: {_with_speed(each['gas'], row)}" for each in proposals),
            *(wording.whole(row[f"precompile_{part}"]) for part in ("base_gas", "gas_per_word")),
            _with_speed(price_of(row), row),
        )
    yield table


def _with_speed(gas: int, row: Row) -> str:
    return f"{gas:,} ({figure(mgas_per_second(gas, row))})"


def votes(host: HostReport) -> Iterator[str | Table]:
    if not (rows := shown_commits(host.rows("consensus"))):
        return
    checks = "once" if rows[0]["checks_per_block"] == 1 else f"{rows[0]['checks_per_block']:g} times"
    yield (
        f"A commit of {wording.exact(rows[0]['voters'])} votes, checked on one thread. A node checks each "
        f"voter {checks} a block. The last column gives the number of voters at which a commit outgrows "
        f"a proof of {wording.size(rows[0]['proof_bytes'])}."
    )
    table = new_table(["Scheme", "Checked"], ["Bytes", "Time", "Growth a year", "Proof from"])
    for row in sorted(rows, key=lambda row: row["commit_bytes"]):
        table.add_row(
            remarked(
                row["scheme"],
                [*remarks(row, Remark.BROKEN, Remark.OWN_CODE), *["cannot vote"] * (not row["can_vote"])],
            ),
            row["method"],
            wording.size(row["commit_bytes"]),
            wording.duration(row["commit_ns"]),
            wording.size(row["growth_bytes_per_year"]),
            wording.whole(row["proof_smaller_from"]),
        )
    yield table
