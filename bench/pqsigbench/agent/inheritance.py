"""Settings that pass from a user's shell to each process below it, outside the environment."""

from __future__ import annotations

import contextlib
import os
import sys

_PR_SET_THP_DISABLE = 41
_ASK_PERSONALITY = -1
_ADDR_NO_RANDOMIZE = 0x0040000


def shed() -> None:
    """Gives this thread, and what it starts, the system's defaults, as far as this user may."""
    if os.getpriority(os.PRIO_PROCESS, 0) > 0:
        with contextlib.suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, 0, 0)
    if sys.platform != "linux":
        return
    with contextlib.suppress(OSError):
        if os.sched_getscheduler(0) in (os.SCHED_BATCH, os.SCHED_IDLE):
            os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    # A Python that was built without libffi has no ctypes.
    with contextlib.suppress(ImportError):
        import ctypes

        libc = ctypes.CDLL(None)
        libc.prctl(_PR_SET_THP_DISABLE, *[ctypes.c_ulong(0)] * 4)
        # With fixed addresses, every round would repeat one layout's luck.
        if (personality := libc.personality(_ASK_PERSONALITY)) > 0:
            libc.personality(personality & ~_ADDR_NO_RANDOMIZE)
