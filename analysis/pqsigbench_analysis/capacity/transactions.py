"""A chain and a scheme as one transaction: what it holds, and the bytes, weight and gas that it takes."""

from collections.abc import Mapping
from typing import NamedTuple

from pqsigbench_analysis.capacity.chains import Chain

# BIP 141: the marker, the flag and the count of witness items.
_WITNESS_FRAME_BYTES = 3


class Sizes(NamedTuple):
    """What one signer puts on the wire."""

    scheme: str
    public_key_bytes: int
    mean_signature_bytes: float
    max_signature_bytes: int
    is_classical: bool = False


class Footprint(NamedTuple):
    """Weight and gas are None where the chain has no such unit."""

    mean_bytes: float
    max_bytes: float
    weight: float | None
    gas: float | None


class Signer(NamedTuple):
    sizes: Sizes
    keys: int
    """How many of its keys the transaction carries."""
    mean_bytes: float
    """Of those keys and its signature."""
    max_bytes: float


class Kind(NamedTuple):
    """One kind of transaction."""

    share: float
    signers: list[Signer]
    size: Footprint
    registers: bool
    stored_bytes: int
    """Of the keys that it registers."""


class Transaction(NamedTuple):
    """The mean one of a block. Every limit, time and column is worked out from this."""

    kinds: list[Kind]
    size: Footprint
    """The mean, but for `max_bytes`: every kind must fit."""
    registration: Kind | None
    """The kind that puts a key on chain by carrying it once, even if its share is 0."""
    frame_bytes: int
    """All but keys and signatures."""
    signature_bytes: float
    """Of the scheme that is judged, on this chain's wire."""


def transaction_of(chain: Chain, sizes: Sizes, classical: Mapping[str, Sizes]) -> Transaction:
    """`classical` has the sizes of the chain's `classical_schemes`."""
    is_native, frame = sizes.scheme == chain.native_scheme, chain.base_bytes
    frame += _WITNESS_FRAME_BYTES * bool(chain.block_weight)
    # A classical scheme stands for the chain as it is today, so nothing cosigns it.
    alone = sizes.is_classical or is_native or sizes.scheme == chain.cosigner
    signing = [sizes, classical[chain.cosigner]] if chain.cosigner and not alone else [sizes]
    migrated, registers = 1 if is_native else chain.migrated_share, not (is_native or chain.keys_sent)
    new = chain.new_account_share * registers
    kinds = [usual := _kind(chain, frame, migrated * (1 - new), signing)]
    if registration := _kind(chain, frame, migrated * new, signing, registers=True) if registers else None:
        kinds.append(registration)
    if migrated < 1:
        kinds.append(_kind(chain, frame, 1 - migrated, [classical[chain.unmigrated_scheme]]))
    kinds = [kind for kind in kinds if kind.share]
    size = Footprint(
        sum(kind.share * kind.size.mean_bytes for kind in kinds),
        max(kind.size.max_bytes for kind in kinds),
        sum(kind.share * (kind.size.weight or 0) for kind in kinds) or None,
        sum(kind.share * (kind.size.gas or 0) for kind in kinds) or None,
    )
    return Transaction(kinds, size, registration, frame, usual.signers[0].sizes.mean_signature_bytes)


def _kind(chain: Chain, frame: int, share: float, signing: list[Sizes], *, registers: bool = False) -> Kind:
    signers = [_signer(chain, each, 1 if registers else chain.keys_sent) for each in signing]
    # The base price pays for the chain's own scheme.
    charged = [each for each in signers if each.sizes.scheme != chain.native_scheme]
    stored = sum(each.sizes.public_key_bytes for each in charged) * registers
    mean, weight, gas = sum(each.mean_bytes for each in signers), None, None
    if chain.block_weight:
        weight = 3 * chain.base_bytes + frame + mean
    if chain.base_gas:
        gas = chain.base_gas + chain.gas_per_byte * sum(each.mean_bytes for each in charged)
        gas += chain.gas_per_stored_byte * stored
    size = Footprint(frame + mean, frame + sum(each.max_bytes for each in signers), weight, gas)
    return Kind(share, signers, size, registers, stored)


def _signer(chain: Chain, sizes: Sizes, keys: int) -> Signer:
    # A chain's own scheme has that chain's encoding.
    if (native := chain.native) and native.scheme == sizes.scheme:
        sizes = Sizes(native.scheme, native.public_key_bytes, native.signature_bytes, native.signature_bytes)
        keys = 1
    key, mean, longest = (
        float(sizes.public_key_bytes),
        sizes.mean_signature_bytes,
        float(sizes.max_signature_bytes),
    )
    if chain.block_weight:
        # A key that the signature yields is not sent, not even as an empty item.
        key, mean, longest = key and _witness_item(key), signature_weight(mean), signature_weight(longest)
    return Signer(sizes, keys, keys * key + mean, keys * key + longest)


def signature_weight(signature: float) -> float:
    """In a witness, a signature carries one more byte, its hash type."""
    return _witness_item(signature + 1)


def _witness_item(length: float) -> float:
    """An item with its CompactSize length before it."""
    return length + (1 if length < 253 else 3 if length <= 0xFFFF else 5)
