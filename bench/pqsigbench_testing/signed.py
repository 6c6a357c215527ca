"""What two implementations exchange in a test."""

from typing import NamedTuple, Self


class Signed(NamedTuple):
    public_key: bytes
    message: bytes
    signature: bytes

    def with_other_message(self) -> Self:
        return self._replace(message=self.message + b"!")

    def with_flipped_signature_bit(self) -> Self:
        return self.with_bit_flipped(len(self.signature) // 2 * 8)

    def with_bit_flipped(self, bit: int) -> Self:
        """Of the signature. Bit 0 is the first byte's lowest."""
        signature = bytearray(self.signature)
        signature[bit // 8] ^= 1 << bit % 8
        return self._replace(signature=bytes(signature))
