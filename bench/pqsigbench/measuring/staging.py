"""Runs in the making. Each finished round is on disk, and waits there until its run is resumed and sealed."""

import contextlib
import shutil
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pqsigbench.atomic import write_atomically
from pqsigbench.paths import Results
from pqsigbench.raw.schema import Manifest, Result, Round
from pqsigbench.raw.seal import seal
from pqsigbench.raw.store import Run

_DRAFT = "draft.json"
_BEGUN = "begun"


class Draft(BaseModel):
    manifest: Manifest
    node: str
    """The name of the machine that it began on."""


def drafts_of(results: Results, host: str) -> list[Draft]:
    """Newest first."""
    drafts = []
    for file in sorted((results.work / "staging" / host).glob(f"*/{_DRAFT}"), reverse=True):
        with contextlib.suppress(FileNotFoundError, ValidationError):
            drafts.append(Draft.model_validate_json(file.read_bytes()))
    return drafts


class Staging:
    """The folder of one run."""

    def __init__(self, results: Results, manifest: Manifest) -> None:
        self._raw, self._rounds = results.raw, manifest.rounds
        self._folder = results.work / "staging" / manifest.host / f"{manifest.started:%Y%m%dT%H%M%S.%f}"

    def save_draft(self, draft: Draft) -> None:
        write_atomically(self._folder / _DRAFT, draft.model_dump_json())

    def save_round(self, finished: Round) -> None:
        write_atomically(self._path(finished.round), finished.model_dump_json(exclude_defaults=True))

    def save_begun_round(self, begun: Round) -> None:
        """A network takes minutes, so each is kept as soon as it ends."""
        write_atomically(self._path(begun.round, _BEGUN), begun.model_dump_json(exclude_defaults=True))

    def begun_results(self, number: int) -> list[Result]:
        begun = self._round(number, _BEGUN)
        return begun.results if begun else []

    def missing_rounds(self) -> list[int]:
        """Also those whose file is damaged."""
        return [number for number in range(self._rounds) if self._round(number) is None]

    def last_ended_ns(self) -> int:
        staged = filter(None, (self._round(n) or self._round(n, _BEGUN) for n in range(self._rounds)))
        return max((result.ended_ns for each in staged for result in each.results), default=0)

    def seal(self, manifest: Manifest, *, compress: bool) -> Run:
        rounds = (Round.model_validate_json(self._path(n).read_bytes()) for n in range(self._rounds))
        run = seal(self._raw, manifest, rounds, compress=compress)
        (self._folder / _DRAFT).unlink()
        shutil.rmtree(self._folder, ignore_errors=True)
        return run

    def _round(self, number: int, kind: str = "round") -> Round | None:
        with contextlib.suppress(FileNotFoundError, ValidationError):
            return Round.model_validate_json(self._path(number, kind).read_bytes())
        return None

    def _path(self, number: int, kind: str = "round") -> Path:
        return self._folder / f"{kind}-{number:04}.json"
