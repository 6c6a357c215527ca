"""The records of a NIST known-answer file, made again by a module that signs."""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pqsigbench.paths import NATIVE
from pqsigbench_testing.loaded_module import LoadedModule, drawing_from
from pqsigbench_testing.signed import Signed

_SEED_BYTES = 48
_MESSAGE_STEP = 33


class NistRecord(NamedTuple):
    seed: bytes
    secret_key: bytes
    signed: Signed
    signing_draws: int


@functools.cache
def _generator_library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, library = NATIVE / "module" / "known_answers.c", f"{folder}/known_answers.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-lcrypto"], check=True)
        return ctypes.CDLL(library)


def nist_inputs(count: int) -> tuple[bytes, bytes]:
    """The seed and the message of that record, which are the same in every scheme's file."""
    seed = ctypes.create_string_buffer(_SEED_BYTES)
    message = ctypes.create_string_buffer(_MESSAGE_STEP * (count + 1))
    _generator_library().pqsb_nist_inputs(ctypes.c_size_t(count), seed, message)
    return seed.raw, message.raw


def nist_record(
    module: LoadedModule, seed: bytes, message: bytes, discarded: Sequence[int] = ()
) -> NistRecord:
    """`discarded` are the lengths of draws to make before the module makes its own."""
    library, state = _generator_library(), ctypes.create_string_buffer(_SEED_BYTES)
    draws = []

    def fill(out: int, length: int) -> None:
        draws.append(length)
        library.pqsb_drbg_generate(state, ctypes.c_void_p(out), ctypes.c_size_t(length))

    library.pqsb_drbg_init(state, seed)
    for length in discarded:
        library.pqsb_drbg_generate(state, ctypes.create_string_buffer(length), ctypes.c_size_t(length))
    with drawing_from(fill):
        public_key, secret_key = module.keygen()
        draws.clear()
        signed = Signed(public_key, message, module.sign(message, secret_key))
    return NistRecord(seed, bytes(secret_key), signed, len(draws))


def nist_records(module: LoadedModule, count: int) -> list[NistRecord]:
    return [nist_record(module, *nist_inputs(index)) for index in range(count)]


def file_text(records: Sequence[NistRecord], signed_message: Callable[[Signed], bytes]) -> str:
    """As NIST's program prints them, without the heading and the last empty line."""
    texts = []
    for count, (seed, secret_key, signed, _) in enumerate(records):
        fields = {
            "count": count,
            "seed": seed,
            "mlen": len(signed.message),
            "msg": signed.message,
            "pk": signed.public_key,
            "sk": secret_key,
            "smlen": len(joined := signed_message(signed)),
            "sm": joined,
        }
        printed = (value.hex().upper() if isinstance(value, bytes) else value for value in fields.values())
        texts.append("".join(f"{name} = {value}\n" for name, value in zip(fields, printed, strict=True)))
    return "\n".join(texts)
