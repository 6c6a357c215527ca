"""From the options of `pqsigbench headroom` to its output."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from pqsigbench.config.catalogue import Catalogue, load_catalogue
from pqsigbench.errors import UserError, suggestion
from pqsigbench.paths import configs_dir
from pqsigbench.printing import as_text
from pqsigbench_analysis.capacity.chain_files import find_chain, scenario_of
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.columns import HEADROOM
from pqsigbench_analysis.capacity.headroom import headroom_rows
from pqsigbench_analysis.capacity.known_by_size import load_known_by_size
from pqsigbench_analysis.capacity.overrides import load_overridden
from pqsigbench_analysis.tables.frames import csv_lines, csv_text
from pqsigbench_analysis.tabulation.asked import AskedReport
from pqsigbench_analysis.tabulation.stored import stored_times
from pqsigbench_analysis.terminal.answer import as_memo, for_the_terminal
from pqsigbench_analysis.terminal.parts import print_markdown, print_plainly
from pqsigbench_analysis.terminal.question import Question


def ask(arguments: Namespace) -> int:
    # A mistake in a file or an option is told before any run is read.
    configs = configs_dir()
    files = [find_chain(typed, configs) for typed in arguments.chains]
    chains = [load_overridden(file, configs, arguments.set) for file in files]
    kinds = [_kind_of(chain, arguments.transaction) for chain in chains]
    catalogue, listed = load_catalogue(configs), load_known_by_size(configs)
    schemes = list(dict.fromkeys(_schemes(arguments.schemes, catalogue)))
    times, questions = stored_times(arguments.campaign, arguments.host, catalogue), []
    for typed, file, whole, kind in zip(arguments.chains, files, chains, kinds, strict=True):
        # In a CSV file a kind's rows bear its name, which those of an only kind would not.
        chain = whole if arguments.csv or not kind else _alone(whole, kind)
        report = AskedReport(times, {scenario_of(file): chain}, listed, schemes, every_flip=arguments.all)
        questions.append(Question(typed, file, chain, report))
    if arguments.csv:
        return _print_csv(questions, kinds)
    if arguments.markdown:
        command = _command(arguments, questions[0])
        print_markdown(as_memo(questions, command, arguments.release, in_full=arguments.all))
    else:
        print_plainly(for_the_terminal(questions, in_full=arguments.all))
    return 0 if all(each.host.row("headroom") for each in questions) else 2


def _kind_of(chain: Chain, typed: str | None) -> str:
    """Empty for the mix, or for the only kind."""
    if typed is None:
        return ""
    kinds = {name.lower(): name for name in chain.transactions}
    if not (kind := typed if typed in chain.transactions else kinds.get(typed.strip().lower())):
        hint = suggestion(typed, chain.transactions) if kinds else "It names none, so leave the option out."
        raise UserError(f"--transaction: {chain.name} has no kind '{typed}'. {hint}")
    return kind * (len(chain.transactions) > 1)


def _alone(chain: Chain, kind: str) -> Chain:
    return chain.but(transactions={kind: chain.transactions[kind].but(share=1)})


def _schemes(lists: Sequence[str], catalogue: Catalogue) -> Iterator[str]:
    """By id or by printed name, in any case."""
    known = {**catalogue.schemes, **catalogue.known_by_size}
    ids = {each.name.lower(): scheme for scheme, each in known.items()} | {scheme: scheme for scheme in known}
    words = ",".join(lists).replace(",", " ").split()
    if lists and not words:
        raise UserError("--schemes names no scheme. Write it like --schemes falcon-512,ml-dsa-44.")
    for word in words:
        if word.lower() not in ids:
            raise UserError(f"--schemes: '{word}' is no known scheme. {suggestion(word, known)}")
        yield ids[word.lower()]


def _print_csv(questions: Sequence[Question], kinds: Sequence[str]) -> int:
    """Returns the exit status. The report's rows will not do, as reading them makes an empty flag false."""
    tables = [
        list(headroom_rows(each.candidates, {scenario_of(each.file): each.chain})) for each in questions
    ]
    rows = (
        row
        for table, kind in zip(tables, kinds, strict=True)
        for row in table
        if kind in ("", row["transaction"])
    )
    # As bytes, so that it is UTF-8 in any locale.
    sys.stdout.buffer.write(as_text(csv_text(HEADROOM, [csv_lines(HEADROOM, rows)])).encode())
    return 0 if all(tables) else 2


def _command(arguments: Namespace, question: Question) -> str:
    """A memo is for others, so it names a file without its folder."""
    chains = [Path(typed).name for typed in arguments.chains]
    options = [word for each in arguments.set for word in ("--set", each)]
    options += [f"--schemes={','.join(question.candidates.chosen)}"] * bool(arguments.schemes)
    options += [f"--transaction={arguments.transaction}"] * bool(arguments.transaction)
    options += [f"--campaign={question.host.machine['campaign']}", f"--host={question.host.name}"]
    return shlex.join(["pqsigbench", "headroom", *chains, *options, *["--all"] * arguments.all, "--markdown"])
