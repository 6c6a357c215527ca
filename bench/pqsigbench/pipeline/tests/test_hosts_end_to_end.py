"""Real SSH hosts, through Ansible and Snakemake."""

import itertools
import os
from contextlib import ExitStack

import pytest

from pqsigbench_testing.hosts import arm_host, dead_host, ssh_host
from pqsigbench_testing.project import LOCAL, PQSIGBENCH_RUN, WITHOUT_REPORT, Project, sharing_builds

AWKWARD_NAME = "x86_é #1 & $HOME's 50%"


def measured_spans(run):
    return [(result.started_ns, result.ended_ns) for each in run.rounds() for result in each.results]


def test_smoke_reaches_the_pdf_over_ssh(tmp_path):
    project = Project(tmp_path / "project", "smoke")
    with ssh_host(tmp_path / "host") as host:
        project.set_hosts({"remote": sharing_builds(host)})
        output = project.run()

    (run,) = project.runs("remote")
    assert all(failure.stage == "unsupported" for failure in run.manifest.failures)
    medians = {row["scheme"]: float(row["median_ns"]) for row in project.table("operations")}
    assert medians.keys() == {"ml-dsa-44", "falcon-512", "ecdsa-secp256k1", "bls12-381"}
    assert min(medians.values()) > 0
    assert ("liboqs-portable", "portable") in {
        (row["implementation"], row["backend"]) for row in project.table("operations")
    }
    assert str(project.results.report / "report.pdf") in output
    text = project.report_text()
    assert all(words in text for words in ("remote", "ML-DSA-44", "no measurement"))
    assert project.jobs() == {"all"}


@pytest.mark.slow
def test_smoke_reaches_the_pdf_over_x86_and_arm_and_a_dead_host_loses_nothing(tmp_path):
    project = Project(tmp_path / "my projéct", "smoke")
    # With smoke's own counts, emulated BLS would take as long as all other schemes together.
    with (project.folder / "configs/campaigns/smoke.yml").open("a") as campaign:
        campaign.write("slow: [{schemes: [bls12-381], transactions: 2, verify: 6, bitcoin: 1, warmup: 0}]\n")
        campaign.write("portable_builds: false\n")
    with ssh_host(tmp_path / "x86") as x86, arm_host(tmp_path / "arm") as arm:
        hosts = {AWKWARD_NAME: sharing_builds(x86), "arm": arm.variables}
        with dead_host() as dead:
            project.set_hosts(hosts | {"third": dead})
            output = project.run(succeeds=False)

        assert str(project.results.report / "report.pdf") in output
        assert list(project.failed_hosts()) == ["third"]
        text = project.report_text()
        for expected in (AWKWARD_NAME.replace("'s 50%", ""), "third", "emulated", "no measurement"):
            assert expected in text
        (on_arm,) = project.runs("arm")
        assert on_arm.manifest.machine.emulated
        assert on_arm.manifest.harness.counter == "cntvct_el0"
        assert all(
            failure.stage == "unsupported" for run in project.runs() for failure in run.manifest.failures
        )
        backends = {
            (r["host"], r["scheme"], r["implementation"]): r["backend"] for r in project.table("operations")
        }
        assert backends["arm", "ml-dsa-44", "aws-lc"] == "neon"
        assert "neon" in backends["arm", "falcon-512", "liboqs"]
        assert backends["arm", "falcon-512", "algorand-falcon"]

        sealed = project.raw_hashes()
        with ssh_host(tmp_path / "third") as third:
            project.set_hosts(hosts | {"third": sharing_builds(third)})
            project.measure()
            confirmed = project.plan()
            assert (confirmed.pending, confirmed.unchecked) == ([], [])

    assert [run.manifest.host for run in project.runs()][2:] == ["third"]
    assert sealed.items() <= project.raw_hashes().items()
    assert not project.failed_hosts()


@pytest.mark.slow
def test_every_other_module_proves_itself_on_arm_or_says_why_not(tmp_path):
    project = Project(tmp_path / "project")
    schemes = ["hawk-512", "hawk-1024", "haetae-120", "xmss-qrl-h4", "ed25519", "mayo-1", "ov-is-pkc"]
    schemes += ["bls12-381", "falcon-1024", "falcon-512-key-recovery", "ecdsa-secp256k1-recovery"]
    schemes += ["sqisign-1", "slh-dsa-sha2-128f", "fn-dsa-512"]
    project.set_campaign(rounds=1, schemes=schemes, workloads={"verify": {"samples": 2}})
    with arm_host(tmp_path / "arm") as arm:
        project.set_hosts({"arm": arm.variables})
        project.measure()

    (run,) = project.runs()
    assert {proof.scheme for proof in run.manifest.proofs if proof.known_answers} == set(schemes[:-3])
    reasons = {failure.cell.split("/")[1]: failure.reason for failure in run.manifest.failures}
    assert reasons.keys() == {
        "builtin",
        "falcon-builtin-avx512",
        "fn-dsa",
        "slh-dsa",
        "ed25519-dalek",
        "sqisign-rs",
    }
    assert "written for x86_64" in reasons["builtin"]
    assert all("Rust is not cross-compiled" in reasons[each] for each in ("fn-dsa", "sqisign-rs"))


@pytest.mark.slow
def test_two_names_for_one_machine_take_turns_and_no_build_overlaps_them(tmp_path):
    project = Project(tmp_path / "project")
    project.set_campaign(measurement=True, rounds=10, workloads={"verify": {"samples": 5000}})
    with ssh_host(tmp_path / "host") as host:
        project.set_hosts({"here": LOCAL, "also-here": sharing_builds(host)})
        project.measure()

    first, second = sorted(measured_spans(run) for run in project.runs())
    builds = [build.ended_ns for run in project.runs() for build in run.manifest.builds.values()]
    assert max(builds) < first[0][0]
    assert all(earlier[1] <= later[0] for earlier, later in itertools.pairwise(first + second))


@pytest.mark.slow
def test_twelve_hosts_measure_side_by_side_on_two_cores(tmp_path):
    project = Project(tmp_path / "project")
    meeting = tmp_path / "meeting"
    meeting.mkdir()
    # hyperfine runs inside a round, so none of these stand-ins returns unless all hosts are in one.
    stand_in = tmp_path / "bin" / "hyperfine"
    stand_in.parent.mkdir()
    stand_in.write_text(
        f'#!/bin/sh\ncase "$1" in --version) ;; *) touch {meeting}/$$\n'
        f"until [ $(ls {meeting} | wc -l) -ge 12 ]; do sleep 0.2; done;; esac\n"
        'PATH="${PATH#*:}" exec hyperfine "$@"\n'
    )
    stand_in.chmod(0o755)
    project.set_campaign(rounds=1, timeout_seconds=120, workloads={"cold": {"samples": 2, "transactions": 2}})
    prefix = {"pqsigbench_command_prefix": ["env", f"PATH={stand_in.parent}:{os.environ['PATH']}"]}
    two_cores = sorted(os.sched_getaffinity(0))[:2]
    with ExitStack() as started:
        hosts = [started.enter_context(ssh_host(tmp_path / f"host{n}")) for n in range(12)]
        project.set_hosts({f"host{n}": sharing_builds(host) | prefix for n, host in enumerate(hosts)})
        project.command = ["taskset", "--cpu-list", ",".join(map(str, two_cores)), *PQSIGBENCH_RUN]
        project.run(*WITHOUT_REPORT)

    spans = [span for run in project.runs() for span in measured_spans(run)]
    assert len(spans) == 12
    assert max(start for start, _ in spans) < min(end for _, end in spans)


def test_a_host_that_cannot_build_or_is_out_of_disk_costs_only_itself(tmp_path):
    project = Project(tmp_path / "project")
    faults = {"broken": "cc1: error: no such target", "full": "write: No space left on device"}
    hosts = {"sound": LOCAL}
    for name, complaint in faults.items():
        compiler = tmp_path / name
        compiler.write_text(
            f'#!/bin/sh\n[ "$1" = --version ] && exec cc "$1"\necho {complaint} >&2; exit 1\n'
        )
        compiler.chmod(0o755)
        hosts[name] = LOCAL | {"pqsigbench_compiler": [str(compiler), str(compiler)]}
    project.set_hosts(hosts)
    project.measure()

    assert [run.manifest.host for run in project.runs()] == ["sound"]
    assert "the harness does not build" in project.failed_hosts()["broken"]
    assert "out of disk space" in project.failed_hosts()["full"]
