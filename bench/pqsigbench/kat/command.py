"""The subcommand. It exits with 0 if every record holds, 1 if one does not, and 2 for a mistaken call."""

import argparse
from collections import Counter
from pathlib import Path

from pqsigbench.config.catalogue import Catalogue, load_catalogue
from pqsigbench.errors import UserError, suggestion
from pqsigbench.kat import json_vectors, rsp
from pqsigbench.kat.check import Code, Outcome, put
from pqsigbench.kat.labels import without_other_schemes
from pqsigbench.kat.records import KnownAnswer
from pqsigbench.kat.trials import trials_for
from pqsigbench.local import UnsupportedError, build_harness, build_module, keep_log
from pqsigbench.paths import configs_dir

_SHOWN_FINDINGS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scheme", metavar="SCHEME", help="a scheme of the catalogue, such as hawk-512")
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="an .rsp file, or ACVP's or Wycheproof's .json"
    )
    parser.add_argument("--implementation", metavar="NAME", help="check this one alone, instead of each")


def run(arguments: argparse.Namespace) -> int:
    catalogue = load_catalogue(configs_dir())
    scheme = catalogue.scheme_id(arguments.scheme)
    algorithms = _chosen_algorithms(catalogue, scheme, arguments.implementation)
    reader = json_vectors if arguments.file.suffix.lower() == ".json" else rsp
    records = without_other_schemes(reader.read_records(arguments.file), scheme, catalogue)
    records = _usable(records, scheme, arguments.file)
    _require_fitting_keys(catalogue, scheme, records, arguments.file)
    trials = trials_for(records)
    harness = build_harness()

    outcomes = []
    for name, algorithm in algorithms.items():
        try:
            outcome = put(harness, build_module(name, catalogue), algorithm, trials, _code(catalogue, name))
        except UnsupportedError as error:
            print(f"{name}: skipped. {error}", flush=True)
            continue
        except UserError as error:
            outcome = Outcome([str(error)])
        if not outcome.findings and not outcome.answered:
            print(f"{name}: skipped.{_left_out(outcome)}", flush=True)
            continue
        outcomes.append(not outcome.findings)
        print(
            f"{name}: {_failure(name, outcome) if outcome.findings else _success(outcome)}",
            flush=True,
        )
    if not outcomes:
        raise UserError(f"Nothing was checked: {' and '.join(algorithms)} had to be skipped.")
    return 0 if all(outcomes) else 1


def _chosen_algorithms(catalogue: Catalogue, scheme: str, typed: str | None) -> dict[str, str]:
    algorithms = catalogue.schemes[scheme].algorithms
    if typed is None:
        return dict(algorithms)
    if (name := typed.lower()) not in algorithms:
        raise UserError(f"{scheme} has no implementation '{typed}'. {suggestion(typed, algorithms)}")
    return {name: algorithms[name]}


def _code(catalogue: Catalogue, name: str) -> Code:
    implementation = catalogue.implementations[name]
    if implementation.source is None:
        return Code.OURS
    if implementation.module != "submission":
        return Code.LIBRARY
    extras = catalogue.sources[implementation.source].extras
    return Code.ADAPTER if extras and extras.adapter else Code.SUBMISSION


def _usable(records: list[KnownAnswer], scheme: str, file: Path) -> list[KnownAnswer]:
    """Says which records are left out, and which fields."""
    causes = Counter(record.left_out for record in records if record.left_out)
    listed = "; ".join(f"{count} with {cause}" for cause, count in causes.most_common())
    if causes.total() == len(records):
        raise UserError(f"{file} has no record of {scheme} that signs its message directly: {listed}.")
    if causes:
        print(f"Records left out: {listed}.", flush=True)
    usable = [record for record in records if not record.left_out]
    if unknown := sorted({field for record in usable for field in record.unknown_fields}):
        print(
            f"These fields were not read, and may change what was signed: {', '.join(unknown)}.", flush=True
        )
    return usable


def _require_fitting_keys(catalogue: Catalogue, scheme: str, records: list[KnownAnswer], file: Path) -> None:
    """The usual slip is the file of another parameter set, which would only fail record by record."""
    expected = catalogue.schemes[scheme].public_key_bytes
    for record in records:
        if record.valid and expected is not None and len(record.public_key) != expected:
            size = len(record.public_key)
            fitting = [name for name, other in catalogue.schemes.items() if other.public_key_bytes == size]
            hint = f" That is the size for {', '.join(fitting)}." if fitting else ""
            raise UserError(
                f"{file}, {record}: pk has {size} bytes, but a key of {scheme} has {expected}.{hint}"
            )


def _success(outcome: Outcome) -> str:
    accepted = sum(trial.valid for trial in outcome.answered)
    altered = sum(bool(trial.altered) for trial in outcome.answered)
    verdict = f"ok. Records accepted: {accepted}. Altered copies rejected: {altered}."
    if invalid := len(outcome.answered) - accepted - altered:
        verdict += f" Invalid records rejected: {invalid}."
    return verdict + _left_out(outcome)


def _left_out(outcome: Outcome) -> str:
    causes = Counter(cause for trial, cause in outcome.unasked if not trial.altered)
    return "".join(f" Left out, as {cause}: {count}." for cause, count in causes.items())


def _failure(name: str, outcome: Outcome) -> str:
    found = outcome.findings
    lines = ["FAILED", *found[:_SHOWN_FINDINGS]]
    if len(found) > _SHOWN_FINDINGS:
        lines.append(f"and {len(found) - _SHOWN_FINDINGS} more")
    if outcome.holds_none:
        lines.append(
            "No record holds. The file may be of another revision of the scheme, or sign a digest, or use "
            "the standard's internal functions, or leave out its context string."
        )
    if outcome.log:
        lines.append(f"The whole log is {keep_log(name, outcome.log)}")
    return "\n  ".join(lines)
