"""The first answer's time against importing its libraries, and a control's against loading the page.

Name an installed command to time that one. It runs in an empty folder, with an empty cache each time.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from pqsigbench.paths import PAGE, PUBLISHED

_PAIRS = 15
_LIBRARIES = "import numpy, rich.table, ruamel.yaml; from pydantic import BaseModel"
# Until the page is laid out again, for each chain.
_CONTROLS = """() => [...chain.options].map((_, at) => {
    const started = performance.now();
    chain.selectedIndex = at;
    chain.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - started;
})"""


def seconds(*command: str | Path) -> float:
    with tempfile.TemporaryDirectory() as empty:
        started, environment = time.monotonic(), os.environ | {"PQSIGBENCH_CACHE": empty}
        subprocess.run(command, cwd=empty, env=environment, capture_output=True, check=True)
        return time.monotonic() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, default=Path(sys.executable).with_name("pqsigbench"))
    parser.add_argument("--page", type=Path, default=PUBLISHED / PAGE)
    arguments = parser.parse_args()
    command, python = arguments.command.absolute(), arguments.command.absolute().with_name("python")
    pairs = [
        (seconds(command, "headroom", "ethereum"), seconds(python, "-c", _LIBRARIES)) for _ in range(_PAIRS)
    ]
    answers, ratio = [answer for answer, _ in pairs], statistics.median(a / b for a, b in pairs)
    print(
        f"The answer: {answers[0]:.2f} s at first, {statistics.median(answers):.2f} s in the median,", end=" "
    )
    print(f"{max(answers):.2f} s at most; {ratio:.1f} times the import of its libraries")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(arguments.page.absolute().as_uri())
        loading = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
        controls = page.evaluate(_CONTROLS)
    usual = statistics.median(controls)
    print(f"A control: {usual:.0f} ms, {max(controls):.0f} ms at most; {usual / loading:.2f} of the loading")


if __name__ == "__main__":
    main()
