"""How the scheme's three functions are declared."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from .files import CXX, File, UnusableFolderError

_NIST_SIGN_ARGUMENTS = 5
_USE_AN_ADAPTER = "A library with other functions needs an `adapter`: see configs/adapters/template.c."


@dataclass(frozen=True)
class Entry:
    """How to compile the file through which we call the scheme."""

    folder: Path
    language: str
    definitions: list[str]


def find_api(files: list[File]) -> File:
    candidates = [file for file in files if file.path.name == "api.h" and ".." not in file.path.parts]
    at_top = [file for file in candidates if len(file.path.parts) == 1]
    if at_top or len(candidates) == 1:
        return (at_top or candidates)[0]
    if not candidates:
        raise UnusableFolderError(
            "The folder has no api.h. Name the folder of one parameter set: the one whose api.h defines "
            "CRYPTO_BYTES and declares crypto_sign_keypair, crypto_sign and crypto_sign_open. "
            + _USE_AN_ADAPTER
        )
    some = ", ".join(str(file.path.parent) for file in candidates[:4])
    raise UnusableFolderError(
        f"The folder has no api.h of its own, but {len(candidates)} subfolders have one. "
        f"Name one of them, such as {some}. {_USE_AN_ADAPTER}"
    )


def name_prefix(api: File) -> str:
    """PQClean puts the scheme's name before each of NIST's names."""
    prefixes = re.findall(r"#\s*define\s+(\w*)CRYPTO_PUBLICKEYBYTES\b", api.code)
    return next((str(each) for each in sorted(prefixes) if f"{each}crypto_sign_keypair" in api.code), "")


def entry_language(api: File, sources: list[File], keypair: str) -> str:
    """C++ where the three functions have C++'s linkage, or where only C++ can read api.h."""
    if 'extern "C"' in api.code and "__cplusplus" not in api.code:
        return "CXX"
    for file in sources:
        if file.path.suffix in CXX and file.definition(keypair):
            wraps_api = re.search(r'extern\s*"C"\s*\{[^}]*"api\.h"', file.code)
            return "C" if wraps_api or re.search(rf'extern\s*"C"\s*int\s+{keypair}', file.code) else "CXX"
    return "C"


def _sign_parameters(headers: list[File], sign: str) -> str | None:
    """It may be declared under the name that a macro gives it, such as NAMESPACE(sign)."""
    code = "\n".join(file.code for file in headers)
    for name in (sign, *re.findall(rf"#[ \t]*define[ \t]+{sign}[ \t]+(\S.*)", code)):
        spelt = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", name)))
        if declaration := re.search(rf"\bint\s+{spelt}\s*\(([^;{{]*)\)\s*;", code):
            return declaration[1]
    return None


def _how_declared(api: File, files: list[File], prefix: str) -> list[str]:
    headers = api.with_headers(files)
    choices: list[tuple[list[File], list[str]]] = [(headers, [])]
    for sign_h in (file for file in files if file.path == api.path.with_name("sign.h")):
        choices.append((headers + sign_h.with_headers(files), ["FUNCTIONS_IN_SIGN_H"]))
    for seen, definitions in choices:
        if parameters := _sign_parameters(seen, f"{prefix}crypto_sign"):
            return definitions + ["TAKES_CONTEXT"] * (parameters.count(",") >= _NIST_SIGN_ARGUMENTS)
    for seen, definitions in choices:
        if any(re.search(rf"\b{prefix}crypto_sign_keypair\b", file.code) for file in seen):
            return definitions
    return ["API_LACKS_FUNCTIONS"]


def nist_entry(files: list[File], sources: list[File]) -> Entry:
    api = find_api(files)
    prefix = name_prefix(api)
    keypair = f"{prefix}crypto_sign_keypair"
    if not sources:
        raise UnusableFolderError("The folder has api.h, but no C, C++ or assembly file to compile.")
    code = [file.code for file in files]
    if any("crypto_sign_verify" in each for each in code) and not any("_open" in each for each in code):
        raise UnusableFolderError(f"The folder has no crypto_sign_open. {_USE_AN_ADAPTER}")

    for program in (file for file in files if file.is_program() and file.definition(keypair)):
        if not any(file.definition(keypair) for file in sources):
            raise UnusableFolderError(
                f"{program.path} defines {keypair}, but is left out as a program. "
                "Put its `main` inside an #if."
            )

    definitions = [f"NIST_PREFIX={prefix}"] if prefix else []
    definitions += _how_declared(api, files, prefix)
    if re.search(rf"#\s*define\s+{prefix}CRYPTO_ALGNAME\b", api.code):
        definitions.append("HAS_NAME")
    return Entry(api.path.parent, entry_language(api, sources, keypair), definitions)


def adapter_entry(adapter: File) -> Entry:
    definitions = ["TAKES_CONTEXT"] if adapter.definition("adapter_verify_with_context") else []
    sign = adapter.definition("adapter_sign")
    if sign and not re.search(r"\bconst\b[^*]*[*[]", sign[0].rpartition(",")[2]):
        definitions.append("PQSB_ADAPTER_CHANGES_KEY")
    return Entry(Path(), "CXX" if adapter.path.suffix in CXX else "C", definitions)
