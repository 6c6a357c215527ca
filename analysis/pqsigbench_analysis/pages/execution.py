"""Runs notebooks in the report's `notebooks/`, as Jupyter would. The same tables give the same cells."""

import os
import re
import signal
import sys
import tempfile
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

import jupytext
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from pqsigbench.config.files import read_text
from pqsigbench.errors import UserError

_MOST_BYTES = 100_000_000
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def execute(sources: Sequence[Path], folder: Path) -> list[Any]:
    """They share a kernel, since importing the libraries takes longer than running a notebook."""
    folder.mkdir(parents=True, exist_ok=True)
    notebooks = list(map(_read, sources))
    afresh = f"# %%\n%reset -f\n__import__('os').chdir({str(folder.absolute())!a})"
    joined = jupytext.reads(afresh, fmt="py:percent")
    (start_afresh,) = joined.cells
    joined.cells = [cell for notebook in notebooks for cell in (start_afresh, *notebook.cells)]
    try:
        _run(joined)
    except DeadKernelError:
        raise UserError("The notebooks' kernel was killed. Free some memory and retry.") from None
    except CellExecutionError as error:
        if error.ename == UserError.__name__:
            raise UserError(error.evalue) from None
        if found := re.match(r"\[Errno (\d+)\] ([^:]*)(?:: '([^']*)')?", error.evalue):
            raise OSError(int(found[1]), found[2], found[3] or str(folder)) from None
        source = next(source for source, each in zip(sources, notebooks, strict=True) if _has_failed(each))
        raise UserError(f"{source}: {error.ename}: {error.evalue}. Run it in Jupyter to see where.") from None
    for notebook in notebooks:
        _make_repeatable(notebook)
    return notebooks


def _read(source: Path) -> Any:
    try:
        return jupytext.reads(read_text(source, _MOST_BYTES), fmt=source.suffix)
    except ValueError:
        raise UserError(f"{source}: is no notebook. Save it again from Jupyter.") from None


def _has_failed(notebook: Any) -> bool:
    return any(output.output_type == "error" for cell in notebook.cells for output in cell.get("outputs", ()))


def _run(notebook: Any) -> None:
    # The kernel is this Python, and sees none of the user's kernels or start-up files.
    # Its sockets are files with short relative names: no port to race for, and no path too long for one.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        kernel = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), transport="ipc", ip="kernel"
        )
        environment = os.environ | {"IPYTHONDIR": scratch, "MPLBACKEND": "agg"}
        client = NotebookClient(
            notebook, km=kernel, startup_timeout=600, shutdown_kernel="immediate", record_timing=False
        )
        # nbclient's own handler would make Ctrl-C look like a dead kernel.
        client.on_notebook_start = lambda **_: signal.signal(signal.SIGINT, signal.default_int_handler)
        client.execute(env=environment, cleanup_kc=True)


def _make_repeatable(notebook: Any) -> None:
    notebook.metadata = {"kernelspec": _KERNEL, "language_info": {"name": "python"}}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata.pop("lines_to_next_cell", None)
    for count, cell in enumerate((cell for cell in notebook.cells if cell.cell_type == "code"), 1):
        # Warnings go to the log, since they hold this machine's paths.
        sys.stderr.writelines(output.text for output in cell.outputs if output.get("name") == "stderr")
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        for counted in (cell, *(output for output in cell.outputs if "execution_count" in output)):
            counted.execution_count = count
