"""The files that define `randombytes`, whose place the campaign's seeded stream takes."""

from __future__ import annotations

import re

from .files import HEADERS, File, Layout

_NAME = "(?:PQCLEAN_)?randombytes"
_TOP_LEVEL_FUNCTION = re.compile(r"^(?!static)(?:\w[\w *]*[ *])?(\w+)\s*\([^;(){}]*\)\s*\{", re.MULTILINE)
_RENAMING = re.compile(r"#[ \t]*define[ \t]+randombytes[ \t]+(?!PQCLEAN_randombytes\b)\S")
_DIRECTIVE = re.compile(r"^[ \t]*#(?![ \t]*error)(?:.*\\\r?\n)*.*", re.MULTILINE)
# Only the symbol takes the macro's name, so no declaration of the scheme's can conflict with this one.
_UNDER_THE_MACROS_NAME = """
#define PQSB_QUOTE(name) #name
#define PQSB_SYMBOL(name) PQSB_QUOTE(name)
extern void (*pqsb_submission_random)(unsigned char*, __SIZE_TYPE__);
__attribute__((weak)) int pqsb_renamed(unsigned char*, unsigned long long)
    __asm__(PQSB_SYMBOL(__USER_LABEL_PREFIX__) PQSB_SYMBOL(randombytes));
int pqsb_renamed(unsigned char* out, unsigned long long length) {
  pqsb_submission_random(out, length);
  return 0;
}
"""


def is_generator(file: File) -> bool:
    return file.definition(_NAME) is not None


def offers_more(generator: File, sources: list[File]) -> bool:
    """Whether we or a source call a function that only the generator's file defines, `randombytes` aside.

    NIST's rng.c also holds a seed expander, which some schemes are built on.
    """
    functions = set(_TOP_LEVEL_FUNCTION.findall(generator.code))
    return any(
        (
            function.endswith("crypto_sign_keypair")
            or any(re.search(rf"\b{function}\s*\(", file.code) for file in sources)
        )
        and not any(file.definition(function) for file in sources)
        for function in functions
        if not function.endswith("randombytes")
    )


def under_other_names(
    generators: list[File], kept: list[File], files: list[File], flags: list[str], layout: Layout
) -> dict[File, str]:
    """Code that defines our `randombytes` under the name that a macro gives it, by the file it stands for."""
    by_flag = any(flag.startswith("-Drandombytes=") for flag in flags)
    code = {}
    for file in generators:
        if by_flag or any(_RENAMING.search(each.code) for each in file.with_headers(files)):
            own = re.sub(rf"\b{_NAME}(?=\s*\([^;(){{}}]*\)\s*\{{)", "replaced_randombytes", file.code)
            code[file] = own if file in kept else "\n".join(_DIRECTIVE.findall(own))
    for header in [] if generators else files:
        if header.path.suffix in HEADERS and _RENAMING.search(header.code):
            code[header] = (
                f'#include <stddef.h>\n#include <stdint.h>\n#include "{layout.as_code(header.path)}"'
            )
    return {file: text + _UNDER_THE_MACROS_NAME for file, text in code.items()}
