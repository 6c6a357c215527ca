"""Finding and reading sealed runs. Nothing is returned that does not match its recorded hash."""

import hashlib
import io
import json
import lzma
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from pqsigbench.errors import UserError
from pqsigbench.raw.schema import FORMAT_VERSION, HostFailure, Manifest, Result, Round

MANIFEST = "manifest.json"
MANIFEST_HASH = "manifest.sha256"

# A compressed round may expand to this much, and more for each sample that the manifest gives a round.
MAX_ROUND_BYTES = 16_000_000
MAX_BYTES_PER_SAMPLE = 500
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar")


@dataclass(eq=False)
class UnreadableRunError(UserError):
    """A run that is damaged, incomplete, or in a format newer than this release."""

    folder: Path
    cause: str

    def __str__(self) -> str:
        return f"{self.folder}: {self.cause}"


@dataclass(frozen=True)
class Run:
    folder: Path
    manifest: Manifest
    renamed: Mapping[str, str] = field(default_factory=dict)
    """Where the manifest was relabelled: each cell's id in it, by its id in the rounds."""

    def verify(self) -> None:
        for name, sha256 in self.manifest.files.items():
            _read_checked(self.folder, name, sha256)

    def rounds(self) -> Iterator[Round]:
        """One round at a time, in order, without the cells that failed in any round."""
        failed = {failure.cell for failure in self.manifest.failures}
        for name, sha256 in sorted(self.manifest.files.items()):
            content = _read_checked(self.folder, name, sha256)
            try:
                each = Round.model_validate_json(self._expanded(name, content))
            except (lzma.LZMAError, EOFError, ValidationError):
                raise _damaged(self.folder, f"{name} is not a round") from None
            except MemoryError:
                raise UnreadableRunError(self.folder, f"{name} does not fit this machine's memory.") from None
            results = map(self._under_its_present_id, each.results)
            yield each.model_copy(update={"results": [r for r in results if r.cell not in failed]})

    def _under_its_present_id(self, result: Result) -> Result:
        present = self.renamed.get(result.cell)
        return result.model_copy(update={"cell": present}) if present else result

    def _expanded(self, name: str, content: bytes) -> bytes:
        if not name.endswith(".xz"):
            return content
        samples = sum(cell.samples // max(cell.rounds, 1) + cell.warmup + 1 for cell in self.manifest.cells)
        limit = MAX_ROUND_BYTES + MAX_BYTES_PER_SAMPLE * samples
        with lzma.open(io.BytesIO(content)) as stream:
            expanded = stream.read(limit + 1)
        if len(expanded) > limit:
            raise _damaged(self.folder, f"{name} expands beyond this run's limit of {limit:,} bytes a round")
        return expanded


@dataclass(frozen=True)
class StoredRuns:
    runs: list[Run]
    """Oldest first."""
    unreadable: list[UnreadableRunError]


def open_run(folder: Path) -> Run:
    """The run in `folder`, with its manifest checked. Round files are checked as they are read."""
    # Git may have given it other line ends. The rounds have none.
    content = _read(folder, MANIFEST).replace(b"\r\n", b"\n")
    try:
        version = json.loads(content)["format"]
    except (ValueError, KeyError, TypeError):
        raise _damaged(folder, f"{MANIFEST} is truncated or no manifest") from None
    if isinstance(version, int) and version > FORMAT_VERSION:
        cause = f"has format {version}, and this release reads up to {FORMAT_VERSION}. Upgrade pqsigbench."
        raise UnreadableRunError(folder, cause)
    _check(folder, MANIFEST, content, _read(folder, MANIFEST_HASH)[:64].decode(errors="replace"))
    try:
        return Run(folder, Manifest.model_validate_json(content))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise _damaged(folder, f"{MANIFEST} has no valid '{place}'") from None


def find_runs(campaign_folder: Path) -> StoredRuns:
    """Every run under `results/raw/CAMPAIGN`, with all hashes checked."""
    runs, unreadable = [], []
    for place in _places(campaign_folder):
        try:
            if place.is_file():
                raise UnreadableRunError(place, "is an archive. Unpack it, or move it out of results/raw.")
            run = open_run(place)
            run.verify()
            runs.append(run)
        except UnreadableRunError as error:
            unreadable.append(error)
    # If a run is stored twice, use the copy in the folder of the host that measured it.
    originals: dict[str, Run] = {}
    for run in sorted(runs, key=lambda run: run.folder.parent.name != run.manifest.host):
        original = originals.setdefault(run.manifest.model_dump_json(), run)
        if original.folder.parent != run.folder.parent:
            cause = f"is a copy of {original.folder.relative_to(campaign_folder)}, which counts. Remove one."
            unreadable.append(UnreadableRunError(run.folder, cause))
            runs.remove(run)
    return StoredRuns(sorted(runs, key=lambda run: (run.manifest.ended, run.folder)), unreadable)


def read_host_failures(folder: Path) -> list[HostFailure]:
    failures = []
    for note in sorted(folder.glob("*.json")):
        try:
            failures.append(HostFailure.model_validate_json(note.read_bytes()))
        except ValidationError:
            failures.append(
                HostFailure(host=note.stem, stage="measure", reason="The note of why is damaged.")
            )
    return failures


def _places(campaign_folder: Path) -> Iterator[Path]:
    """Whatever may be a run. One that was copied in a level too high is still a run, and hides no other."""
    for top in _entries(campaign_folder):
        misplaced = top.is_file() or (top / MANIFEST).exists()
        if misplaced:
            yield top
        yield from (entry for entry in _entries(top) if not (misplaced and entry.name == "rounds"))


def _entries(folder: Path) -> list[Path]:
    visible = (entry for entry in folder.iterdir() if entry.name[0] != ".") if folder.is_dir() else ()
    return sorted(entry for entry in visible if entry.is_dir() or entry.suffix.lower() in _ARCHIVES)


def _read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except OSError as error:
        raise _damaged(folder, f"{name} cannot be read ({error.strerror})") from None


def _read_checked(folder: Path, name: str, sha256: str) -> bytes:
    content = _read(folder, name)
    _check(folder, name, content, sha256)
    return content


def _check(folder: Path, name: str, content: bytes, sha256: str) -> None:
    if hashlib.sha256(content).hexdigest() != sha256:
        raise _damaged(folder, f"{name} does not match its recorded SHA-256")


def _damaged(folder: Path, what: str) -> UnreadableRunError:
    return UnreadableRunError(folder, f"{what}. Restore the run from a copy, or move it out of results/raw.")
