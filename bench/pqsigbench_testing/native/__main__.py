"""Checks our native code.

lint       clang-format, clang-tidy, rustfmt and clippy
test       the quick suites, or those that are named
test-full  all the other suites
"""

import argparse
import sys

from pqsigbench_testing.native import lint, suites
from pqsigbench_testing.native.tools import CheckFailedError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["lint", "test", "test-full"])
    parser.add_argument("names", nargs="*", metavar="SUITE", help=", ".join(suites.all_suites()))
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(suites.all_suites()):
        parser.error(f"no suite is called {min(unknown)}; there are {', '.join(suites.all_suites())}")
    if arguments.names and arguments.action != "test":
        parser.error("only `test` takes the names of suites")
    try:
        if arguments.action == "lint":
            lint.lint()
        else:
            suites.run_suites(arguments.names or suites.chosen(quick=arguments.action == "test"))
    except CheckFailedError as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
