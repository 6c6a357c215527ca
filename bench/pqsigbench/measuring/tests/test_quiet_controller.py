from concurrent.futures import ThreadPoolExecutor, wait
from unittest import mock

from pqsigbench.agent.locks import locked
from pqsigbench.measuring import host_run
from pqsigbench_testing.project import wait_until


def test_another_hosts_results_stay_there_until_the_controllers_own_round_has_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(host_run, "ROUND_LOCK", tmp_path / "lock")
    remote = mock.MagicMock()
    with ThreadPoolExecutor() as meanwhile, locked(host_run.ROUND_LOCK):
        running = meanwhile.submit(host_run.HostRun._run_round, remote, 0, [])
        wait_until(lambda: remote.agent.run_round.called, "its round has run", 60)
        assert not wait([running], timeout=0.2).done
        assert not remote.agent.last_round.called
    running.result()
    remote._store_round.assert_called_once_with(0, [], remote.agent.last_round.return_value)
