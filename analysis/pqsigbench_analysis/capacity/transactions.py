"""A chain and a scheme as one transaction: what it holds, and the bytes, weight and gas that it takes."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pqsigbench_analysis.capacity.chains import Chain

# BIP 141: the marker and the flag. Each input then counts its witness items in one more byte.
_WITNESS_FLAG_BYTES = 2


class Sizes(NamedTuple):
    """What one signer puts on the wire."""

    scheme: str
    public_key_bytes: int
    mean_signature_bytes: float
    max_signature_bytes: int
    is_classical: bool = False
    aggregates: bool = False
    measured_gas: int | None = None
    """The price of its verification, where the chain charges what was measured."""


class Footprint(NamedTuple):
    """Weight and gas are None where the chain has no such unit."""

    mean_bytes: float
    max_bytes: float
    weight: float | None
    gas: float | None


class Signer(NamedTuple):
    sizes: Sizes
    keys: float
    """How many of its keys the transaction carries."""
    mean_bytes: float
    """Of those keys, its signatures and their further witness bytes."""
    max_bytes: float


class Form(NamedTuple):
    """One form in which a kind of transaction appears: as usual, registering a key, or not yet migrated."""

    rules: Chain
    """Those of its kind."""
    share: float
    signers: list[Signer]
    frame_bytes: float
    """All but the signers' bytes."""
    size: Footprint
    registers: bool

    @property
    def fits(self) -> bool:
        return self.size.max_bytes <= (self.rules.max_transaction_bytes or math.inf)


class Account(NamedTuple):
    """A new account of one kind of transaction."""

    rules: Chain
    share: float
    """Of all transactions, those that make one."""
    key_bytes: int
    """Of the keys that it stores."""
    registration: list[Form]
    """The transactions that put these on chain. Each `share` counts those for one account."""


class Transaction(NamedTuple):
    """The mean one of a block. Every limit, time and column is worked out from this."""

    forms: list[Form]
    """Their shares add up to more than 1 where a key is registered in several transactions."""
    size: Footprint
    """The mean, but for `max_bytes`."""
    accounts: list[Account]
    verification_gas: int | None
    """What one verification of the judged scheme is charged. None if the chain has no price for it."""


def transaction_of(chain: Chain, sizes: Sizes, others: Mapping[str, Sizes]) -> Transaction:
    """`others` has the sizes of the chain's `classical_schemes`."""
    forms, accounts, is_native = [], [], sizes.scheme == chain.native_scheme
    for share, kind in chain.mix():
        # A classical scheme stands for the chain as it is today, so nothing cosigns it.
        alone = sizes.is_classical or is_native or sizes.scheme == kind.cosigner
        signing = [sizes, others[kind.cosigner]] if kind.cosigner and not alone else [sizes]
        migrated = share * (1 if is_native else kind.migrated_share)
        accounts.append(new := _account(kind, migrated * kind.new_accounts, signing))
        forms.append(_form(kind, migrated - new.share * bool(new.registration), signing))
        forms += [each._replace(share=each.share * new.share) for each in new.registration]
        if migrated < share:
            forms.append(_form(kind, share - migrated, [others[kind.unmigrated_scheme]]))
    forms = [form for form in forms if form.share]
    return Transaction(forms, total(forms), accounts, _verification_gas(chain, sizes))


def total(forms: Iterable[Form]) -> Footprint:
    mean = longest = weight = gas = 0.0
    for form in forms:
        mean += form.share * form.size.mean_bytes
        longest = max(longest, form.size.max_bytes)
        weight += form.share * (form.size.weight or 0)
        gas += form.share * (form.size.gas or 0)
    return Footprint(mean, longest, weight or None, gas or None)


def _account(kind: Chain, share: float, signing: list[Sizes]) -> Account:
    stored = sum(each.public_key_bytes for each in signing if each.scheme != kind.native_scheme)
    if not (kind.stores_keys and stored) or signing[0].scheme == kind.native_scheme:
        return Account(kind, share, 0, [])
    whole = _form(kind, 1, signing, key_part=1)
    bare = 0 if whole.fits else _form(kind, 1, signing).size.max_bytes
    if whole.fits or (room := (kind.max_transaction_bytes or 0) - bare) < 1:
        return Account(kind, share, stored, [whole])
    # Each piece is a signed transaction, and only the last does the sender's own business.
    pieces = math.ceil((whole.size.max_bytes - bare) / room)
    before = _form(kind.but(execution_gas=None), pieces - 1, signing, key_part=1 / pieces)
    return Account(kind, share, stored, [before, _form(kind, 1, signing, key_part=1 / pieces)])


def _form(kind: Chain, share: float, signing: list[Sizes], key_part: float = 0) -> Form:
    """`key_part` is how much of a key it registers."""
    signers = [_signer(kind, each, key_part or kind.keys_sent) for each in signing]
    frame, mean, weight = float(kind.base_bytes), sum(each.mean_bytes for each in signers), None
    # Some transaction has the mean number of signatures, rounded up.
    inputs, longest = kind.signatures_per_transaction, frame + sum(each.max_bytes for each in signers)
    if kind.block_weight:
        frame += _WITNESS_FLAG_BYTES + inputs
        longest += _WITNESS_FLAG_BYTES + math.ceil(inputs)
        weight = 3 * kind.base_bytes + frame + mean
    size = Footprint(frame + mean, round(longest, 6), weight, _gas(kind, frame + mean, signers, key_part))
    return Form(kind, share, signers, frame, size, bool(key_part))


def _gas(kind: Chain, all_bytes: float, signers: list[Signer], key_part: float) -> float | None:
    """With a floor as EIP 7623 has it. The base price pays for the bytes of the chain's own scheme."""
    if not kind.base_gas:
        return None
    data, work = 0.0, float(kind.execution_gas)
    for sizes, _, mean_bytes, _ in signers:
        work += kind.signatures_per_transaction * (_verification_gas(kind, sizes) or 0)
        if sizes.scheme != kind.native_scheme:
            data += mean_bytes
            work += key_part * (kind.gas_per_stored_key + kind.gas_per_stored_byte * sizes.public_key_bytes)
    base = kind.base_gas + kind.gas_per_transaction_byte * all_bytes
    return base + max(kind.gas_per_byte * data + work, kind.floor_gas_per_byte * data)


def _verification_gas(chain: Chain, sizes: Sizes) -> int | None:
    if not (prices := chain.verification_gas):
        return None
    # The base price pays for verifying the chain's own scheme.
    own = 0 if sizes.scheme == chain.native_scheme else None
    if chain.charges_as_measured:
        return sizes.measured_gas if own is None else own
    return prices.get(sizes.scheme, own)


def on_the_wire(chain: Chain, sizes: Sizes) -> Sizes:
    """A chain's own scheme has that chain's encoding."""
    if (native := chain.native) and native.scheme == sizes.scheme:
        length = native.signature_bytes
        return Sizes(native.scheme, native.public_key_bytes, length, length, aggregates=sizes.aggregates)
    return sizes


def _signer(kind: Chain, sizes: Sizes, keys: float) -> Signer:
    count, further, sizes = kind.signatures_per_transaction, kind.witness_bytes, on_the_wire(kind, sizes)
    if sizes.scheme == kind.native_scheme:
        keys, further = count, 0
    key: float = sizes.public_key_bytes
    mean, longest = sizes.mean_signature_bytes, float(sizes.max_signature_bytes)
    if kind.block_weight:
        # A key that the signature yields is not sent, not even as an empty item.
        key, mean, longest = key and _witness_item(key), signature_weight(mean), signature_weight(longest)
    most = (math.ceil(keys) if keys > 1 else keys) * key + math.ceil(count) * (longest + further)
    return Signer(sizes, keys, keys * key + count * (mean + further), most)


def signature_weight(signature: float) -> float:
    """In a witness, a signature carries one more byte, its hash type."""
    return _witness_item(signature + 1)


def _witness_item(length: float) -> float:
    """An item with its CompactSize length before it."""
    return length + (1 if length < 253 else 3 if length <= 0xFFFF else 5)
