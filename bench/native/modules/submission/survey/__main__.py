"""Prints the survey as CMake code."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from . import generators, makefile, twin_headers
from .entry import adapter_entry, nist_entry
from .files import ASSEMBLY, CXX, File, Layout, UnusableFolderError, read_files, to_compile, without_comments

_ASSEMBLER_INPUT = re.compile(r'\.(?:include|incbin)\s*\\?"([^"\\\n]+)')


def survey(top: Path, excluded: list[str], flags: list[str], made: Path) -> dict[str, list[str]]:
    """It writes the files that it adds to the build into `made`."""
    layout = Layout.of(top)
    files = read_files(layout, excluded)
    adapter = (
        [File(layout.adapter, without_comments(layout.scheme, layout.adapter))] if layout.adapter else []
    )
    # The adapter may itself lie in the scheme's folder, and may include the library's sources.
    files = [file for file in files if not file.definition("adapter_keypair")]
    compiled = to_compile(files + adapter, layout)
    replaced = [file for file in compiled if generators.is_generator(file) and file not in adapter]
    sources = [file for file in compiled if file not in replaced + adapter]
    kept = [file for file in replaced if generators.offers_more(file, sources + adapter)]
    entry = adapter_entry(adapter[0]) if adapter else nist_entry(files, sources + kept)
    macros = [] if any(flag.startswith(("-D", "-U")) for flag in flags) else makefile.macros_of(layout.scheme)

    def absolute(paths: Iterable[Path]) -> list[str]:
        return [os.path.normpath(layout.scheme / path) for path in dict.fromkeys(paths)]

    shutil.rmtree(made, ignore_errors=True)
    searched = [folder for file in files for folder in file.path.parents]
    for name, text in twin_headers.stand_ins(layout, files, searched).items():
        _write(made / "twins" / name, text)
    renamed = generators.under_other_names(replaced, kept, files, flags + macros, layout)
    stand_ins = [
        _write(made / f"randombytes-{number}{'.cpp' if file.path.suffix in CXX else '.c'}", text)
        for number, (file, text) in enumerate(renamed.items())
    ]

    assembly = [file.path for file in sources if file.path.suffix in ASSEMBLY]
    has_cxx = entry.language == "CXX" or any(file.path.suffix in CXX for file in (*sources, *kept, *renamed))
    main_folders = absolute([entry.folder, Path(), *layout.shared_folders, *layout.include_folders])
    return {
        "scheme_folder": absolute([Path()]),
        "adapter": absolute(file.path for file in adapter),
        "sources": absolute(file.path for file in sources),
        "assembly": absolute(assembly),
        "generators": absolute(file.path for file in kept if file not in renamed),
        "stand_ins": stand_ins,
        "stand_in_folders": [absolute([file.path.parent])[0] for file in renamed],
        "languages": ["CXX"] * has_cxx + ["ASM"] * bool(assembly),
        "main_folders": main_folders,
        "assembly_folders": absolute(path.parent for path in assembly),
        "header_folders": list(dict.fromkeys([*main_folders, str(made / "twins"), *absolute(searched)])),
        "entry_language": [entry.language],
        "entry_definitions": entry.definitions,
        "makefile_macros": macros,
        "unreported_inputs": _unreported_inputs(files + adapter, flags),
    }


def _write(path: Path, text: str) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode("latin-1"))
    return str(path)


def _unreported_inputs(files: list[File], flags: list[str]) -> list[str]:
    """Files of the host that no compiler lists: those that a flag names, or that the assembler reads."""
    named = [Path(path) for flag in flags for path in re.findall(r"^(?:[^/]*[=,@]|-[A-Za-z])?(/[^,]*)", flag)]
    read = [
        folder / name
        for file in files
        for name in _ASSEMBLER_INPUT.findall(file.code)
        for folder in (Path(), *named)
    ]
    return sorted({str(path) for path in named + read if path.is_absolute() and path.is_file()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flag", action="append", default=[])
    parser.add_argument("folder", type=Path)
    parser.add_argument("made", type=Path)
    parser.add_argument("excluded", nargs="*")
    arguments = parser.parse_args()
    try:
        found = survey(arguments.folder, arguments.excluded, arguments.flag, arguments.made)
    except UnusableFolderError as error:
        sys.exit(str(error))
    for name, values in found.items():
        print(f"set({name}", *(f"[==[{value}]==]" for value in values), ")")


if __name__ == "__main__":
    main()
