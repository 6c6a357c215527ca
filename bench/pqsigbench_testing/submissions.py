"""Folders in NIST's submission layout for tests: toys of our own, and code from the pinned sources."""

import shutil
import subprocess
from pathlib import Path
from typing import Literal, get_args

from pqsigbench_testing.pinned import pinned_source

Position = Literal["before", "after", "split", "split-before-end", "split-in-half"]
Fault = Literal[
    "none",
    "does-not-compile",
    "crashes",
    "crashes-when-truncated",
    "hangs",
    "accepts-forgeries",
    "fails-keygen",
    "fails-signing",
    "hides-message",
    "overruns",
]

TOY_PUBLIC_KEY_BYTES = 32
TOY_SIGNATURE_BYTES = 49
TOY_LONGEST_SIGNATURE_BYTES = 64
"""Of a toy whose signatures vary in length."""

_PARTS = Path(__file__).with_name("submission_parts")


def write_toy(
    folder: Path, position: Position = "before", *, variable: bool = False, fault: Fault = "none"
) -> Path:
    """`position` is the signature's. The folder has a subfolder, a KAT program and a generator."""
    longest = TOY_LONGEST_SIGNATURE_BYTES if variable else TOY_SIGNATURE_BYTES
    files = {
        "api.h": f"""\
#define CRYPTO_ALGNAME "toy"
#define CRYPTO_PUBLICKEYBYTES {TOY_PUBLIC_KEY_BYTES}
#define CRYPTO_SECRETKEYBYTES {TOY_PUBLIC_KEY_BYTES}
#define CRYPTO_BYTES {longest}
enum {{ {", ".join(map(_constant, get_args(Position)))} }};
enum {{ {", ".join(map(_constant, get_args(Fault)))} }};
#define POSITION {_constant(position)}
#define VARIABLE {int(variable)}
#define FAULT {_constant(fault)}
int crypto_sign_keypair(unsigned char* pk, unsigned char* sk);
int crypto_sign(unsigned char*, unsigned long long*, const unsigned char*, unsigned long long,
                const unsigned char*);
int crypto_sign_open(unsigned char*, unsigned long long*, const unsigned char*, unsigned long long,
                     const unsigned char*);
""",
        "toy.c": (_PARTS / "toy.c").read_text(),
        "common/digest.h": (_PARTS / "digest.h").read_text(),
        "common/digest.c": (_PARTS / "digest.c").read_text(),
        "rng.h": "int randombytes(unsigned char* x, unsigned long long xlen);\n",
        "rng.c": '#error "left in"\nint randombytes(unsigned char* x, unsigned long long n) { return 0; }\n',
        "PQCgenKAT_sign.c": '#error "left in"\nint main(void) { return 0; }\n',
    }
    if fault == "does-not-compile":
        files["toy.c"] += "int broken(void) { return never_declared; }\n"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def write_library(folder: Path, *habits: str) -> dict[str, object]:
    """The entry for submission_parts/habits.c with these macros."""
    folder.mkdir(parents=True, exist_ok=True)
    code = (
        "".join(f"#define {habit.replace('=', ' ')}\n" for habit in habits)
        + (_PARTS / "habits.c").read_text()
    )
    if "CONST_KEY" in habits:
        code = code.replace("mlen, uint8_t* sk)", "mlen, const uint8_t* sk)")
    (folder / "habits.c").write_text(code.replace("adapter_", "toy_") if "NIST_LAYOUT" in habits else code)
    if "NIST_LAYOUT" not in habits:
        return {"folder": str(folder), "adapter": str(folder / "habits.c")}
    sizes = {"PUBLICKEYBYTES": 16, "SECRETKEYBYTES": 32, "BYTES": 656 if "GROWS" in habits else 32}
    (folder / "api.h").write_text("".join(f"#define CRYPTO_{name} {size}\n" for name, size in sizes.items()))
    return {"folder": str(folder)}


def assemble_haetae_120(folder: Path) -> Path:
    """The authors' own tree: api.h in include/, the signature first, and functions that take a context."""
    for part in ("include", "src"):
        _copy_files(_haetae_source() / part, folder / part)
    return folder


def assemble_pqclean(top: Path) -> Path:
    """PQClean's layout, from what liboqs carries of it. Returns the folder of its portable Falcon-512.

    As there, the subfolders of `common` are each for one kind of processor.
    """
    source = pinned_source("liboqs").folder / "src"
    for variant in ("clean", "avx2"):
        _copy_files(
            source / f"sig/falcon/pqclean_falcon-512_{variant}", top / "crypto_sign/falcon-512" / variant
        )
    keccak, common = source / "common/sha3/xkcp_low", top / "common"
    _copy_files(keccak / "KeccakP-1600/plain-64bits", common)
    _copy_files(keccak / "KeccakP-1600times4/avx2", common / "keccak4x")
    _copy_files(source / "sig/dilithium/oldpqclean_dilithium2_aarch64", common / "keccak2x", "fips202x2.*")
    _copy_files(_PARTS, common, "fips202.*")
    (common / "randombytes.h").write_text(
        "#include <stddef.h>\n#define randombytes PQCLEAN_randombytes\n"
        "int randombytes(unsigned char*, size_t);\n"
    )
    (common / "randombytes.c").write_text(
        '#error "left in"\nint randombytes(unsigned char* x, size_t n) {}\n'
    )
    return top / "crypto_sign/falcon-512/clean"


def assemble_mldsa_native(top: Path) -> dict[str, object]:
    """The entry for the portable C of mldsa-native, which AWS-LC carries. It has detached signatures only."""
    assemble_pqclean(top)
    shutil.copytree(
        pinned_source("aws-lc").folder / "crypto/fipsmodule/ml_dsa/mldsa",
        top / "mldsa",
        copy_function=shutil.copyfile,
    )
    (top / "config").mkdir()
    (top / "config/mldsa_native_config.h").write_text(
        "#define MLD_CONFIG_PARAMETER_SET 44\n"
        "#define MLD_CONFIG_NAMESPACE_PREFIX mldsa\n"
        "#define MLD_CONFIG_SERIAL_FIPS202_ONLY\n"
        "#define MLD_CONFIG_FIPS202_CUSTOM_HEADER <fips202.h>\n"
    )
    return {
        "folder": str(top / "mldsa"),
        "shared_folders": ["../common"],
        "include_folders": ["../config"],
        "adapter": str(_PARTS / "mldsa_adapter.c"),
        "exclude": ["native"],
    }


def commit(repository: Path) -> str:
    """Commits all that the folder holds, in a new repository if need be, and returns the commit."""
    git = ["git", "-C", str(repository), "-c", "user.name=Test", "-c", "user.email=test@localhost"]
    for command in ("init --quiet --initial-branch=main", "add --all", "commit --quiet --message=test"):
        subprocess.run([*git, *command.split()], check=True, capture_output=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def _constant(word: str) -> str:
    return word.upper().replace("-", "_")


def _haetae_source() -> Path:
    return next(pinned_source("haetae-reference").folder.glob("**/include/rans_byte.h")).parents[1]


def _copy_files(source: Path, target: Path, pattern: str = "*") -> None:
    """Without their modes: a pinned source is read-only."""
    target.mkdir(parents=True, exist_ok=True)
    for file in source.glob(pattern):
        shutil.copyfile(file, target / file.name)
