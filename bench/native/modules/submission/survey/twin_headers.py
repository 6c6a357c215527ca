"""Headers of one name in several subfolders, between which the order of the search would choose."""

from __future__ import annotations

import os
from collections import defaultdict
from pathlib import Path

from .files import HEADERS, INCLUDE, File, Layout


def stand_ins(layout: Layout, files: list[File], searched: list[Path]) -> dict[Path, str]:
    """Headers by name, to be found before those in `searched`.

    The compiler reaches one only if no neighbour, named folder or system header has settled the matter.
    """
    twins = defaultdict(list)
    for path in sorted(layout.paths()):
        for folder in set(searched).intersection(path.parents) if path.suffix in HEADERS else ():
            if ".." not in (name := path.relative_to(folder)).parts:
                twins[name].append(path)
    code = {file.path: file.code for file in files}
    written = {}
    for name, paths in twins.items():
        kept = [path for path in paths if path in code]
        if len(paths) == 1 or not kept:
            continue
        # Equal headers may still include different neighbours.
        if all(code[path] == code[kept[0]] and not INCLUDE.search(code[path]) for path in kept[1:]):
            written[name] = f'#include "{layout.as_code(kept[0])}"\n'
        else:
            both = os.fsencode(" and ".join(map(str, kept))).decode("latin-1")
            written[name] = f'#error "twin headers: {both}"\n'
    return written
