import argparse

import pytest

from pqsigbench.config.campaign import Campaign
from pqsigbench.errors import UserError
from pqsigbench_analysis.terminal import compare_command as command
from pqsigbench_testing.generated import GeneratedHost, generate_run

SCHEMES = ["ml-dsa-44", "ecdsa-secp256k1"]
VERIFYING = Campaign.model_validate(
    {"rounds": 3, "schemes": SCHEMES, "workloads": {"verify": {"samples": 600}}}
)
ONLY_VERIFY = {"workloads": VERIFYING.workloads, "sweeps": VERIFYING.sweeps}


@pytest.fixture
def make(tmp_path):
    days = iter(range(100))

    def make(schemes=SCHEMES, manifest=None, rounds=12, settings=None, **host):
        machine = GeneratedHost(noise=0.01, **host)
        settings = {"rounds": rounds, **(settings or {})}
        return generate_run(
            tmp_path, machine, "smoke", schemes, day=next(days), settings=settings, manifest=manifest
        )

    return make


@pytest.fixture
def compare(capsys):
    def compare(a, b, *options):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        status = command.run(
            parser.parse_args([*(str(getattr(run, "folder", run)) for run in (a, b)), *options])
        )
        return status, [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return compare


def line_of(lines, start):
    return next(line for line in lines if line.startswith(start))


def test_a_repeat_is_no_regression(make, compare):
    status, lines = compare(make(), make(), "--fail-on-regression")
    assert status == 0
    assert "Nothing differs in provenance." in lines
    assert line_of(lines, "ml-dsa-44 liboqs verify").endswith("too close to call")


def test_a_slowdown_fails_only_when_asked_and_beyond_the_tolerance(make, compare):
    a, b = make(), make(slowdowns={"ml-dsa-44": 1.3})
    status, lines = compare(a, b, "--fail-on-regression")
    verify = line_of(lines, "ml-dsa-44 liboqs verify").split()
    assert (status, float(verify[5]), verify[-1]) == (1, pytest.approx(1.3, rel=0.03), "REGRESSION")
    assert compare(a, b)[0] == 0
    assert compare(a, b, "--fail-on-regression", "--tolerance", "50%")[0] == 0
    assert compare(b, a, "--fail-on-regression")[0] == 0


def test_a_slower_day_of_the_same_machine_is_no_regression(make, compare):
    a, slower = make(), dict.fromkeys(SCHEMES, 1.3)
    b = make(slowdowns=slower)
    assert compare(a, b, "--fail-on-regression")[0] == 0
    assert compare(a, b, "--fail-on-regression", "--by", "time")[0] == 1
    assert compare(a, make(slowdowns=slower, cpu_model="Another"), "--fail-on-regression")[0] == 1


def test_an_upgrade_that_dropped_vector_code_is_named(make, compare):
    a = make()
    upgraded = {
        "sources": {"generated": a.manifest.sources["generated"].model_copy(update={"version": "0.14.0"})},
        "proofs": [proof.model_copy(update={"backend": "portable"}) for proof in a.manifest.proofs],
    }
    _, lines = compare(a, make(manifest=upgraded))
    assert {"source generated version none 0.14.0", "liboqs backend (ml-dsa-44) avx2 portable"} <= set(lines)


def test_a_cell_that_fails_only_in_b_is_a_regression(make, compare):
    a = make()
    status, lines = compare(a, make(failures={"liboqs": "build"}), "--fail-on-regression")
    assert status == 1
    assert "stage 'build'" in line_of(lines, "REGRESSION, failed in B: ml-dsa-44 liboqs verify")
    status, lines = compare(a, make(failures={"liboqs": "unsupported"}), "--fail-on-regression")
    assert status == 0
    assert line_of(lines, "Only in A").endswith("cells of ml-dsa-44 liboqs.")


@pytest.mark.parametrize("unfit", [{"emulated": True}, {"rounds": 1}])
def test_a_check_that_could_judge_nothing_does_not_pass(make, compare, unfit):
    with pytest.raises(UserError, match="No cell could be judged"):
        compare(make(**unfit), make(**unfit), "--fail-on-regression")


def test_a_hosts_folder_stands_for_its_newest_run(make, compare):
    a, b = make(), make()
    assert b.folder.name in line_of(compare(a, b.folder.parent)[1], "B: ")
    make(cpu_model="Another")
    with pytest.raises(UserError, match="different hardware"):
        compare(a, b.folder.parent)
    (b.folder / "manifest.sha256").unlink()
    with pytest.raises(UserError, match="cannot be read"):
        compare(a, b.folder.parent)


def test_corpora_of_other_sizes_are_compared_with_a_note(make, compare):
    _, lines = compare(make(), make(settings={"keys": 1, "messages": 2}))
    assert line_of(lines, "ml-dsa-44 liboqs verify").endswith("too close to call")
    assert "keys 2 in A and 1 in B" in line_of(lines, "The runs drew from corpora of other sizes")


def test_runs_without_a_common_cell_name_the_setting_that_differs(make, compare):
    with pytest.raises(UserError, match="message_bytes 256 in A and 32 in B"):
        compare(make(settings=ONLY_VERIFY), make(settings=ONLY_VERIFY | {"message_bytes": 32}))


def test_a_busy_neighbour_is_no_regression(make, compare):
    a, b = (make(rounds=30, settings=ONLY_VERIFY, disturbed=share) for share in (0, 0.6))
    status, lines = compare(a, b, "--fail-on-regression", "--by", "time")
    assert status == 0
    assert float(line_of(lines, "ml-dsa-44 liboqs verify").split()[5]) == pytest.approx(1, abs=0.03)


def test_mistakes_get_a_message(make, compare, tmp_path):
    a, other = make(), make(["falcon-512"])
    with pytest.raises(UserError, match="holds no run"):
        compare(a, tmp_path / "nowhere")
    with pytest.raises(UserError, match="no cell in common"):
        compare(a, other)
    with pytest.raises(UserError, match="needs the same baseline"):
        compare(other, other, "--by", "baseline")
    with pytest.raises(SystemExit):
        compare(a, a, "--tolerance", "nan")
