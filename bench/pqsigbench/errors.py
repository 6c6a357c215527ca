"""The one kind of error that the command line prints without a traceback."""

import difflib
import errno
import functools
import sys
from collections.abc import Callable, Iterable

from pqsigbench.printing import print_only_text


class UserError(Exception):
    """Something that the user can mend. The message names the cause and the fix."""


def suggestion(typed: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or lists them all when none is near."""
    return _suggestion(typed, tuple(sorted(known)))


@functools.lru_cache(maxsize=1024)
def _suggestion(typed: str, choices: tuple[str, ...]) -> str:
    """Cached, since aliases can repeat one mistake thousands of times."""
    nearest = difflib.get_close_matches(typed.lower(), choices, n=1)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(choices)}."


def explain(error: UserError | OSError) -> str:
    if isinstance(error, UserError) or not error.strerror:
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        what = f"{error.filename} cannot be written" if error.filename else "a file cannot be written"
        return f"The controller's disk is full: {what}. Free some space, and run the same command again."
    return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."


def run_plainly(command: Callable[[], int]) -> int:
    """The command's exit status. What is no fault of ours ends in one message instead of a traceback."""
    print_only_text()
    try:
        return command()
    except (UserError, OSError) as error:
        print(f"Error: {explain(error)}", file=sys.stderr, flush=True)
        return 2
    except KeyboardInterrupt:
        return 130
