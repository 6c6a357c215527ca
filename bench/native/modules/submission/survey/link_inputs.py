"""link_inputs.py [FILE...] -- COMPILE_COMMAND

In place of that command, it tells Ninja that the object depends on those files and on all that was linked.
"""

import re
import sys
from pathlib import Path


def main(words: list[str]) -> None:
    listing = Path("linked.d")
    # Each input has a rule of its own there. Only some linkers escape a space.
    rules = re.findall(r"^(/.*):$", listing.read_text() if listing.exists() else "", re.MULTILINE)
    files = {*words[: words.index("--")], *(rule.replace("\\ ", " ") for rule in rules)}
    # What link-time optimisation wrote is gone by now.
    present = (file for file in sorted(files) if Path(file).is_file())
    escaped = (re.sub(r"([ #])", r"\\\1", file).replace("$", "$$") for file in present)
    target, dependencies = (words[words.index(option) + 1] for option in ("-o", "-MF"))
    Path(dependencies).write_text(f"{target}: {' '.join(escaped)}\n")
    Path(target).touch()


if __name__ == "__main__":
    main(sys.argv[1:])
