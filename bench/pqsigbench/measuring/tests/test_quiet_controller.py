from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from unittest import mock

from pqsigbench.agent.locks import locked
from pqsigbench.measuring import host_run
from pqsigbench_testing.project import wait_until


def test_another_hosts_results_stay_there_until_the_controllers_own_round_has_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(host_run, "ROUND_LOCK", tmp_path / "lock")
    remote = mock.MagicMock()
    remote._staging.begun_results.return_value = remote._results_of.return_value = []
    remote._take = partial(host_run.HostRun._take, remote)
    with ThreadPoolExecutor() as meanwhile, locked(host_run.ROUND_LOCK):
        running = meanwhile.submit(host_run.HostRun._run_round, remote, 0, [])
        wait_until(lambda: remote.agent.run_round.called, "its round has run", 60)
        assert not wait([running], timeout=0.2).done
        assert not remote.agent.last_round.called
    running.result()
    remote._results_of.assert_called_once_with([], remote.agent.last_round.return_value)
