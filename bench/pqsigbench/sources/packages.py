"""Archives from the registries of cargo and pip, checked against their pinned SHA-256."""

import hashlib
import os
import re
import sys
import tempfile
from pathlib import Path

from pqsigbench.sources.clients import ClientError, FetchError, run


def crate_archive(name: str, version: str, sha256: str) -> bytes:
    # Cargo ignores what follows a plus sign in a request, but keeps it in the file's name.
    version = version.partition("+")[0]
    if not _cached_crates(name, version):
        _download_crate(name, version)
    found = {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in _cached_crates(name, version)}
    if sha256 not in found:
        actual, path = next(iter(found.items()))
        raise _mismatch(f"the crate {name} {version}", actual, sha256, f"delete {path} and try again")
    return found[sha256].read_bytes()


def pypi_archive(name: str, version: str, sha256: str) -> bytes:
    what = f"the source archive of {name} {version}"
    with tempfile.TemporaryDirectory() as scratch:
        # Given the hash, pip checks it before it runs any of the package's code.
        Path(scratch, "pin.txt").write_text(f"{name}=={version} --hash=sha256:{sha256}\n")
        options = ("--no-deps", "--no-binary", name, "--require-hashes", "-r", "pin.txt", "--dest", "out")
        try:
            run(sys.executable, "-m", "pip", "download", *options, folder=Path(scratch))
        except ClientError as error:
            if actual := re.search(r"Got\s+([0-9a-f]{64})", error.output):
                raise _mismatch(what, actual[1], sha256, "run `pip cache purge` and try again") from None
            raise _unavailable(what, error) from None
        return next(Path(scratch, "out").iterdir()).read_bytes()


def _cargo_home() -> Path:
    return Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")


def _cached_crates(name: str, version: str) -> list[Path]:
    cache = _cargo_home() / "registry" / "cache"
    return [*cache.glob(f"*/{name}-{version}.crate"), *cache.glob(f"*/{name}-{version}+*.crate")]


def _cargo() -> str:
    """The first that runs: a rustup without a toolchain may stand before the system's."""
    said = ""
    for folder in (*os.get_exec_path(), str(_cargo_home() / "bin")):
        try:
            run(program := str(Path(folder, "cargo")), "--version")
            return program
        except FetchError as error:
            said = f" {error}" if isinstance(error, ClientError) else said
    raise FetchError(
        f"cargo is needed to download it. Run `make`, or install it (Debian 12: cargo-web).{said}"
    )


def _download_crate(name: str, version: str) -> None:
    """`install` downloads the one crate, in every version of cargo and through a mirror too.

    `fetch` would add all that the crate depends on, and gives up at one that is newer than cargo itself.
    """
    failure = FetchError(f"cargo left no such archive under {_cargo_home()}.")
    with tempfile.TemporaryDirectory() as scratch:
        # For a target that does not exist, it stops before it runs any of the crate's unchecked code.
        options = [f"--version=={version}", "--ignore-rust-version", "--target=none"]
        options += [f"--root={scratch}", f"--target-dir={scratch}"]
        try:
            run(_cargo(), "install", *options, "--", name, folder=Path(scratch))
        except ClientError as error:
            failure = error
    if not _cached_crates(name, version):
        raise _unavailable(f"the crate {name} {version}", failure)


def _unavailable(what: str, cause: FetchError) -> FetchError:
    return FetchError(f"{what} cannot be downloaded. Check its name and version, and the network. {cause}")


def _mismatch(what: str, actual: str, pinned: str, cure: str) -> FetchError:
    return FetchError(
        f"wrong checksum: {what} has the SHA-256 {actual}, but {pinned} is pinned, so it is not used. "
        "If you changed the version, set `sha256` to match. "
        f"If not, the download is damaged or altered: {cure}."
    )
