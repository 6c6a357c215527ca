import io
import os
import shlex
import tarfile

import pytest

from pqsigbench.errors import UserError
from pqsigbench.sources import fetch, identity, packages
from pqsigbench.sources.clients import FetchError
from pqsigbench.sources.contents import read_archive
from pqsigbench_testing.pinned import shipped_catalogue

PINNED = shipped_catalogue().sources
SMALL_CRATE = PINNED["fn-dsa"].dependencies["cpufeatures"]
SMALL = {"crate": "cpufeatures", **SMALL_CRATE.model_dump()}
WRONG = "0" * 64


def archive(*names):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name in names:
            tar.addfile(tarfile.TarInfo(name), io.BytesIO())
    return packed.getvalue()


def test_an_archive_gives_only_what_lies_inside_its_subfolder():
    packed = archive("p/lib/a.c", "p/lib/docs/b/c.md", "p/lib/../../../out.c", "p/library.c")
    assert list(read_archive(packed, "lib", ["docs"])) == ["a.c"]


@pytest.mark.parametrize(
    ("packed", "message"),
    [(archive("p/a.c"), "no files under 'lib'"), (b"PK", "not a tar archive")],
    # An archive holds the time, so as an id it would differ between the workers.
    ids=["no such subfolder", "no tar"],
)
def test_an_unusable_archive_is_explained(packed, message):
    with pytest.raises(FetchError, match=message):
        read_archive(packed, "lib")


def test_a_pin_has_an_identity_without_any_client(tmp_path, monkeypatch, source):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CARGO_HOME", str(tmp_path))
    assert identity(source(**SMALL)) != identity(source(**SMALL | {"sha256": WRONG}))
    with pytest.raises(UserError, match="cargo is needed"):
        fetch(source(**SMALL))

    (tmp_path / "cargo").write_text("#!/bin/sh\necho rustup has no toolchain >&2; exit 1\n")
    (tmp_path / "cargo").chmod(0o755)
    with pytest.raises(UserError, match=r"cargo said:\s+rustup has no toolchain"):
        fetch(source(**SMALL))


@pytest.mark.slow
def test_a_crate_is_fetched_and_recorded(source):
    fetched = fetch(source(**SMALL))
    assert (fetched.folder / "src" / "lib.rs").is_file()
    assert fetched.record.model_dump() == {
        "origin": "crate",
        "package": "cpufeatures",
        **SMALL_CRATE.model_dump(),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "pin", [SMALL, PINNED["haetae"].origin.model_dump(include={"pypi", "version", "sha256"})]
)
def test_a_wrong_checksum_names_cause_and_fix_and_stores_nothing(tmp_path, source, pin):
    message = f"additions.yml: mine: wrong checksum.*{pin['sha256']}, but {WRONG} is pinned.*set `sha256`"
    with pytest.raises(UserError, match=message):
        fetch(source(**pin | {"sha256": WRONG}))
    assert not any(path.is_dir() for path in (tmp_path / "cache" / "sources").iterdir())


@pytest.mark.slow
def test_a_crate_comes_alone_and_unbuilt_and_a_cargo_that_does_not_run_is_passed_over(
    tmp_path, monkeypatch, source, write
):
    """An old cargo gives up at a dependency that is newer than itself, and has no `info`."""
    scripts = {
        "broken/cargo": "#!/bin/sh\nexit 1",
        "old/cargo": f'#!/bin/sh\n[ "$1" != info ] && exec {shlex.quote(packages._cargo())} "$@"',
    }
    for script in scripts:
        (write(tmp_path, scripts) / script).chmod(0o755)
    # The same registry settings, but nothing downloaded yet.
    write(tmp_path / "home", {file.name: file.read_text() for file in packages._cargo_home().glob("config*")})
    monkeypatch.setenv("CARGO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", f"{tmp_path}/broken:{tmp_path}/old:{os.environ['PATH']}")
    packages._download_crate("hyperfine", "1.12.0")
    assert [file.name for file in (tmp_path / "home").rglob("*.crate")] == ["hyperfine-1.12.0.crate"]
    assert (fetch(source(**SMALL)).folder / "Cargo.toml").is_file()


@pytest.mark.slow
@pytest.mark.parametrize("package", [{"crate": "cpufeatures"}, {"pypi": "kpqc"}])
def test_a_version_that_does_not_exist_is_explained(source, package):
    with pytest.raises(UserError, match=r"0\.0\.999 cannot be downloaded. Check its name and version"):
        fetch(source(**package, version="0.0.999", sha256=WRONG))


@pytest.mark.slow
def test_a_workspace_is_vendored_with_the_pinned_crates_that_it_lacks(tmp_path, source, write):
    write(tmp_path / "a", {"Cargo.toml": "[workspace]", "inner/Cargo.toml": '[package]\nname = "own"'})
    dependencies = {"cpufeatures": SMALL_CRATE, "own": SMALL_CRATE}
    folder = fetch(source(folder="a", dependencies=dependencies)).folder
    assert (folder / "Cargo.toml").read_text() == "[workspace]"
    assert sorted(path.parent.name for path in folder.glob("*/.cargo-checksum.json")) == [
        "cpufeatures",
        "own",
    ]


@pytest.mark.slow
def test_a_dependency_with_a_wrong_checksum_is_refused(tmp_path, source, write):
    write(tmp_path / "a", {"Cargo.toml": '[package]\nname = "own"'})
    altered = {"cpufeatures": SMALL_CRATE.model_copy(update={"sha256": WRONG})}
    with pytest.raises(UserError, match="wrong checksum: the crate cpufeatures"):
        fetch(source(folder="a", dependencies=altered))


@pytest.mark.parametrize(
    ("manifest", "message"), [("[workspace]", "no Cargo.toml with"), ("[", "not valid TOML")]
)
def test_a_folder_that_is_no_crate_is_explained(tmp_path, source, write, manifest, message):
    write(tmp_path / "a", {"Cargo.toml": manifest})
    with pytest.raises(UserError, match=message):
        fetch(source(folder="a", dependencies={"cpufeatures": SMALL_CRATE}))
