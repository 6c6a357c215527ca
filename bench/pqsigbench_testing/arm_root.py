"""An unpacked AArch64 Debian, and two ways to run programs in it that change nothing outside it."""

import shutil
from pathlib import Path

from pqsigbench_testing.debian_root import debian_root, failure_of, own_release
from pqsigbench_testing.unavailable import unavailable

_PACKAGES = "base-files,base-passwd,coreutils,dash,hyperfine,libgmp-dev,libssl-dev,libstdc++6,python3"
EMULATOR = "qemu-aarch64-static" if shutil.which("qemu-aarch64-static") else "qemu-aarch64"
_ENTER_SCRIPT = Path(__file__).with_name("enter_root.sh")


def arm_root() -> Path:
    return debian_root("arm64", _PACKAGES, own_release())


def ways_to_enter(root: Path, shared: Path) -> dict[str, list[str]]:
    """Commands that run their further arguments inside the root, where `shared` and /tmp keep their paths."""
    kept = [f"--bind={folder}" for folder in ("/proc", "/sys", "/dev", "/tmp", shared)]
    return {
        # A private binfmt_misc needs Linux 6.7, and a user namespace, which a chroot forbids.
        "namespace": [
            "unshare",
            "--map-root-user",
            "--mount",
            "sh",
            str(_ENTER_SCRIPT),
            str(root),
            str(shared),
        ],
        "proot": ["proot", f"--qemu={EMULATOR}", f"--rootfs={root}", *kept, f"--pwd={shared}"],
    }


def command_to_enter(root: Path, shared: Path) -> list[str]:
    refusals = []
    for way, command in ways_to_enter(root, shared).items():
        if (refusal := failure_of([*command, "/bin/sh", "-c", "true"])) is None:
            return command
        refusals.append(f"{way}: {refusal}")
    return unavailable(f"AArch64 programs cannot be run here ({'; '.join(refusals)})")
