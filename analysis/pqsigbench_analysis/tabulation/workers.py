"""Work on many hosts, shared between processes."""

import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

from pqsigbench.errors import UserError

Host = TypeVar("Host")
Result = TypeVar("Result")

# A host of a full run takes most of a gigabyte, so memory limits this before cores do.
_WORKERS = 2
# Starting the workers costs seconds, which a few hosts do not win back.
FEW_HOSTS = 4


def map_hosts(work: Callable[[Host], Result], hosts: Sequence[Host]) -> Iterator[Result]:
    """The results, in the order of the hosts."""
    if len(hosts) <= FEW_HOSTS:
        yield from map(work, hosts)
        return
    # With the signal's default action, Ctrl-C ends a worker without a traceback.
    pool = ProcessPoolExecutor(_WORKERS, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_DFL))
    try:
        yield from pool.map(work, hosts)
    except BrokenProcessPool:
        raise UserError(
            "A process that reads the stored runs was killed, most likely for lack of memory. "
            "Free about 2 GB, and run the same command again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
