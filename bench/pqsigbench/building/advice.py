"""What to change in a submission's entry, for the errors that other people's folders commonly give."""

import re

_USE_AN_ADAPTER = "call the library from an `adapter`: see configs/adapters/template.c."
_ADVICE = {
    r"twin headers: ": (
        "A source includes a header that several subfolders have. Name the right one's folder under "
        "`include_folders`, or leave the others out with `exclude`."
    ),
    r"\.\w+: No such file|' file not found": (
        "If that file lies outside the scheme's folder, name its folder under `shared_folders`, or under "
        "`include_folders` if only its headers are needed."
    ),
    r"relocation .*(shared object|-fPIC)": (
        "A module is a shared library, so assembly must be position-independent: on x86-64, write "
        "table(%rip) for a table's address. Or leave the file out with `exclude`."
    ),
    r"multiple definition": "Two files define the same thing. Leave one out with `exclude`.",
    r"entry_points\.c\S*:.*error|too (few|many) arguments to function .*(sign|open|keypair)": (
        "api.h does not give NIST's three sizes and three functions in a form that we can call. A macro may "
        f"hide their names, or further arguments such as a context string. Then {_USE_AN_ADAPTER}"
    ),
    r"undefined reference to .\w*crypto_sign(_keypair|_open)?\b": (
        f"No compiled file defines NIST's functions under that name. If they have others, {_USE_AN_ADAPTER}"
    ),
    r"undefined reference to .\w*randombytes": (
        "We supply `randombytes` and leave out the file that defines it, but did not find this name for it. "
        "Add -DTHAT_NAME=randombytes to `flags`, or define it in an `adapter` by calling adapter_random."
    ),
    r"undefined reference to .adapter_": "The adapter lacks it. Compare it with configs/adapters/template.c.",
    r"undefined reference to .(?!adapter_)": (
        "Name the folder that defines it under `shared_folders`, whose subfolders are compiled only if they "
        "are named too, or its library under `flags`."
    ),
    r"target specific option mismatch|requires target feature": (
        "The code uses instructions that are not turned on. Name them under `cpu_features`, or leave the "
        "file out with `exclude`."
    ),
}


def with_advice(errors: str) -> str:
    advice = next((text for pattern, text in _ADVICE.items() if re.search(pattern, errors)), None)
    return f"{errors}\n{advice}" if advice else errors
