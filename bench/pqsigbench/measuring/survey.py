"""What a host tells of itself: its machine, and the binaries that today's files give there."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pqsigbench.agent import machine
from pqsigbench.agent.hashing import sha256_of
from pqsigbench.building.blueprint import HARNESS
from pqsigbench.building.builder import Builder, Built, NotBuilt
from pqsigbench.hosts import provision
from pqsigbench.hosts.connection import HostFailedError, connect
from pqsigbench.hosts.inventory import Host
from pqsigbench.hosts.ssh_failures import NEW_HOST_KEY
from pqsigbench.measuring.experiment import Experiment
from pqsigbench.raw.networks import NODE
from pqsigbench.raw.schema import Survey

HARDWARE = "hardware"
_PATIENCE_SECONDS = 20
"""For a host that gives no sign of life, or a launcher such as srun that does not start the work."""
_NODE_SELECTION = ("partition", "constraint", "nodelist", "reservation")
_DIGITS_OF_AN_ENTRY = 5


@dataclass(frozen=True)
class Asked:
    survey: Survey
    node: str | None = None
    """The machine's own name, if it answered."""
    why_not: str = ""
    """Why it did not, so that the survey is the one that it gave last."""


def ask(experiment: Experiment, host: Host, names: Iterable[str], last: Survey, timeout: float) -> Asked:
    """One short login, which compiles and installs nothing. `names` are the builds to look for."""
    if host.slurm is not None:
        survey = _with_its_gaps_open(remembered(experiment, host, last))
        return Asked(survey, why_not="asking a Slurm node takes a job")
    patience = min(timeout, _PATIENCE_SECONDS)
    try:
        with connect(
            host, _unheard, patience, total_seconds=patience if host.command_prefix else None
        ) as agent:
            builder = Builder(experiment.catalogue, host, agent, agent.describe(), _unheard)
            try:
                survey = survey_of(host, builder, builder.find(map(experiment.blueprint, names)))
            except HostFailedError:
                # It answers, and lacks a compiler or a core. Its jobs mend that, or say why they cannot.
                agent.describe()
                return Asked(Survey(), builder.described["node"])
            if _has_gaps(survey) and _could_be_provisioned(host, builder, survey):
                survey = _with_its_gaps_open(survey)
            return Asked(survey, builder.described["node"])
    except HostFailedError as error:
        # Another machine may have taken its address.
        survey = Survey() if NEW_HOST_KEY in str(error) else remembered(experiment, host, last)
        return Asked(survey, why_not=str(error))


def survey_of(host: Host, builder: Builder, builds: Mapping[str, Built | NotBuilt]) -> Survey:
    described, cores = builder.described, builder.agent.choose_cores(host.cores)
    hardware, harness = described["machine"], builds.get(HARNESS)
    settings = builder.agent.settings(cores, harness.path if isinstance(harness, Built) else None)
    # A queue hands out other CPUs each time.
    is_allotted = host.slurm is not None or host.command_prefix
    conditions = {
        HARDWARE: hardware["hardware_id"],
        "cpu_features": sha256_of(hardware["cpu_features"])[:16],
        **{key: hardware[key] for key in ("kernel", "hypervisor", "emulated")},
        "command_prefix": sha256_of(host.command_prefix)[:16],
        "cores": (host.cores or len(cores)) if is_allotted else cores,
        "tuning": host.tune,
        **settings,
    }
    resources = described["tools"] | described["memory_limits"]
    if NODE in builds:
        resources["user_namespaces"] = str(not builder.agent.lack_of_namespaces())
    return Survey(
        conditions={name: str(value) for name, value in conditions.items()},
        fingerprints={name: each.fingerprint for name, each in sorted(builds.items())},
        resources=resources,
        cores=len(cores),
        inventory=entry_digest(host),
    )


def remembered(experiment: Experiment, host: Host, last: Survey) -> Survey:
    """What still holds of the host's last survey. Nothing does if its entry in the inventory changed."""
    if last.inventory != entry_digest(host):
        return Survey()
    known = (HARNESS, *experiment.catalogue.implementations)
    same = {
        name: each
        for name, each in last.fingerprints.items()
        if name in known and each.inputs == experiment.blueprint(name).digest
    }
    return last.model_copy(update={"fingerprints": same})


def entry_digest(host: Host) -> str:
    unimportant = {"name", "description", "python", "may_become", "slurm", "node_address"}
    entry = host.model_dump(mode="json", exclude=unimportant)
    if host.slurm is not None:
        entry["slurm"] = [host.slurm.get(key) for key in _NODE_SELECTION]
    elif host.local:
        # A colleague's `localhost` is another address.
        entry["controller"] = machine.describe()["hardware_id"]
    return sha256_of(entry)[:_DIGITS_OF_AN_ENTRY]


def _has_gaps(survey: Survey) -> bool:
    lacks_a_tool = any(each.obstacle.startswith("tool") for each in survey.fingerprints.values())
    return lacks_a_tool or "hyperfine" not in (survey.resources or {})


def _could_be_provisioned(host: Host, builder: Builder, survey: Survey) -> bool:
    purposes, script = (
        provision.purposes_of(host, networks=NODE in survey.fingerprints),
        provision.SURVEY.read_bytes(),
    )
    found = builder.agent.survey_tools(provision.tools_catalogue(), purposes, host.may_become, payload=script)
    return bool(found["to_install"])


def _with_its_gaps_open(survey: Survey) -> Survey:
    """What failed for want of a tool, a source or memory is then worth another try."""
    settled = {
        name: each
        for name, each in survey.fingerprints.items()
        if each.sha256 or each.obstacle.startswith("host")
    }
    return survey.model_copy(update={"fingerprints": settled, "resources": None})


def _unheard(_notice: str) -> None:
    """If the host has work to do, its jobs say the same."""
