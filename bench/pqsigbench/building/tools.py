"""Which compiler builds for a host, and whether its tools are in the versions that pqsigbench works with."""

from collections.abc import Iterator, Mapping

from pqsigbench.agent import machine
from pqsigbench.agent.messages import HostFacts
from pqsigbench.agent.service import Service
from pqsigbench.config.tool_ranges import Finding, lack_of, numbers, out_of_range
from pqsigbench.hosts.connection import connect
from pqsigbench.hosts.inventory import Host


def compiler_definitions(host: Host | None, described: HostFacts) -> dict[str, str]:
    """What CMake must be told, unless it is to build for its own machine with `cc` and `c++`."""
    definitions, compilers = {}, host.compiler if host else None
    if host and host.cross_compile:
        architecture = described["machine"]["architecture"]
        compilers = compilers or (f"{architecture}-linux-gnu-gcc", f"{architecture}-linux-gnu-g++")
        definitions = {
            "CMAKE_SYSTEM_NAME": "Linux",
            "CMAKE_SYSTEM_PROCESSOR": architecture,
            # What the host's OpenSSL needs in turn, such as zlib or a newer C library, is on the host alone.
            "CMAKE_EXE_LINKER_FLAGS": "-Wl,--allow-shlib-undefined",
        }
    if compilers:
        definitions |= {"CMAKE_C_COMPILER": compilers[0], "CMAKE_CXX_COMPILER": compilers[1]}
    return definitions


def check_tools(host: Host | None, agent: Service, described: HostFacts) -> list[Finding]:
    """It builds nothing, and passes over absent tools that provisioning would install."""
    definitions = compiler_definitions(host, described)
    own = described["tools"] | agent.runtime_versions()
    # Only networks need it, and they say so themselves.
    own.pop("go", None)
    if host and host.cross_compile:
        with connect(None) as controller:
            compiler, theirs = controller.compiler_versions(definitions), controller.describe()["tools"]
        findings = [
            *out_of_range(_only(own, "python", "hyperfine")),
            *out_of_range(_only(theirs, "cmake") | (compiler or {}), "the controller's"),
            *_too_new_a_c_library((compiler or {}).get("glibc", ""), own["glibc"]),
        ]
    else:
        compiler = agent.compiler_versions(definitions)
        findings = list(out_of_range(own | (compiler or {})))
    if host and host.compiler and compiler is None:
        absent = f"pqsigbench_compiler names {' and '.join(host.compiler)}, which is not installed"
        findings.append(Finding(f"{absent}. Install it, or correct the name", blocks=True))
    return findings


def lack_of_go_to_fetch() -> str:
    return lack_of("go", {"go": machine.version_of("go")}, "the controller, which fetches their code,")


def _too_new_a_c_library(built_against: str, installed: str) -> Iterator[Finding]:
    if built_against and numbers(built_against) > numbers(installed):
        yield Finding(
            f"a cross build would not start there: the controller's compiler builds for glibc "
            f"{built_against}, and the host has {installed or 'another C library'}. Turn "
            "pqsigbench_cross_compile off, or name an older cross compiler in pqsigbench_compiler",
            blocks=True,
        )


def _only(versions: Mapping[str, str], *tools: str) -> dict[str, str]:
    return {tool: versions[tool] for tool in tools if tool in versions}
