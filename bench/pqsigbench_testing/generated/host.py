"""An invented machine."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pqsigbench.raw.schema import HostCheck, HostWarning, Machine


@dataclass(frozen=True)
class GeneratedHost:
    name: str = "generated"
    description: str = ""
    cpu_model: str = "Generated processor"
    architecture: str = "x86_64"
    cores: int = 4
    emulated: bool = False
    noise: float = 0.02
    """The CV between processes."""
    clock: float = 1.0
    """A factor on every time, the probes' too."""
    drift: float = 0.0
    """How much slower the last round is than the first."""
    disturbed: float = 0.0
    """The share of rounds in which a neighbour slows every cell."""
    contention: Mapping[str, float] = field(default_factory=dict)
    """By how much it slows a scheme, where that is not by 1.7."""
    probes: bool = True
    """Without them, the run is like those of the first release."""
    slowdowns: Mapping[str, float] = field(default_factory=dict)
    """Factors on the times of schemes, or of implementations."""
    reversed_ranking: bool = False
    """The fastest scheme becomes the slowest, in every operation."""
    failures: Mapping[str, Literal["unsupported", "build", "proof"]] = field(default_factory=dict)
    """The stage at which an implementation fails."""

    def machine(self) -> Machine:
        hardware = f"{self.architecture} {self.cpu_model} {self.cores}"
        return Machine(
            hardware_id=hashlib.sha256(hardware.encode()).hexdigest(),
            architecture=self.architecture,
            cpu_model=self.cpu_model,
            cpu_features=["avx2", "bmi2"] if self.architecture == "x86_64" else ["asimd"],
            logical_cpus=self.cores,
            physical_cores=self.cores,
            memory_bytes=8 << 30,
            operating_system="Generated system",
            kernel="0.0",
            hypervisor=None,
            emulated=self.emulated,
        )

    def check(self) -> HostCheck:
        emulation = HostWarning(code="emulation", message="The host is emulated.", fix="Use real hardware.")
        warnings = [emulation] * self.emulated
        return HostCheck(
            governor="performance", turbo=False, smt=None, load=0.0, steal_fraction=0.0, warnings=warnings
        )

    def backend(self, scheme: str, implementation: str) -> str:
        if implementation.endswith(("-portable", "-reference")):
            return "portable"
        if implementation.endswith("-avx512"):
            return "avx512"
        if self.architecture != "x86_64":
            return "neon"
        is_scalar = implementation in ("algorand-falcon", "liboqs") and scheme.startswith("falcon")
        return "avx2 (scalar verify)" if is_scalar else "avx2"
