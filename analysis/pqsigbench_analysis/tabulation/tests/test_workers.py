import signal

import pytest

from pqsigbench.errors import UserError
from pqsigbench_analysis.tabulation.workers import FEW_HOSTS, map_hosts


def test_a_killed_worker_is_one_message():
    with pytest.raises(UserError, match="lack of memory"):
        list(map_hosts(signal.raise_signal, [signal.SIGKILL] * (FEW_HOSTS + 1)))


def test_ctrl_c_ends_a_worker_without_a_traceback(capfd):
    with pytest.raises(UserError):
        list(map_hosts(signal.raise_signal, [signal.SIGINT] * (FEW_HOSTS + 1)))
    assert "Traceback" not in capfd.readouterr().err
