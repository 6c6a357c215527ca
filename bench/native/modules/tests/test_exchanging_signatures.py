"""Every scheme of the catalogue: its implementations against each other, and against Bouncy Castle."""

import pytest

from pqsigbench.local import UnsupportedError, build_module
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.pinned import shipped_catalogue, suits_this_processor
from pqsigbench_testing.unavailable import unavailable

SCHEMES = shipped_catalogue().schemes
# Hawk's and BLS's own tests exchange their signatures.
IN_BOUNCY_CASTLE = [
    *("haetae-120", "haetae-180", "haetae-260", "ml-dsa-44", "ml-dsa-65", "ml-dsa-87"),
    *("falcon-512", "falcon-1024", "sphincs-sha2-128f", "mayo-1", "ov-is-pkc"),
    *("slh-dsa-sha2-128s", "slh-dsa-sha2-128f"),
]
MESSAGES = [b"", b"a" * 32, bytes(range(256)) * 20]


def implementations(scheme):
    """Those that this processor can run."""
    modules = {}
    for name, algorithm in SCHEMES[scheme].algorithms.items():
        if not suits_this_processor(name):
            continue
        try:
            modules[name] = LoadedModule(build_module(name), algorithm)
        except UnsupportedError as error:
            unavailable(str(error))
    if not modules:
        unavailable(f"this machine runs no implementation of {scheme}")
    return modules


@pytest.mark.parametrize("scheme", [name for name, scheme in SCHEMES.items() if len(scheme.algorithms) > 1])
def test_implementations_of_one_scheme_accept_each_other_s_signatures(scheme):
    modules = implementations(scheme)
    for signer in (name for name, module in modules.items() if module.scheme.sign):
        (signed,) = modules[signer].sign_all([signer.encode()])
        for name, verifier in modules.items():
            assert verifier.verify(signed), f"{name} rejects {signer}'s signature"
            assert not verifier.verify(signed.with_other_message())


@pytest.mark.slow
@pytest.mark.parametrize("scheme", IN_BOUNCY_CASTLE)
def test_signatures_are_exchanged_with_bouncy_castle(scheme):
    theirs = bouncy_castle.sign(scheme, MESSAGES)
    ours = []
    for module in implementations(scheme).values():
        assert [module.verify(signed) for signed in theirs] == [True] * len(MESSAGES)
        if module.scheme.sign:
            ours += module.sign_all(MESSAGES)
    assert bouncy_castle.verify(scheme, [*ours, ours[0].with_other_message()]) == [True] * len(ours) + [False]


@pytest.mark.parametrize(
    ("scheme", "public_key_bytes", "signature_bytes"),
    [
        ("haetae-120", 992, 1474),
        ("haetae-180", 1472, 2349),
        ("haetae-260", 2080, 2948),
        ("fn-dsa-512", 897, 666),
        ("fn-dsa-1024", 1793, 1280),
        ("xmss-qrl-h10", 67, 2500),
    ],
)
def test_sizes_are_the_published_ones(scheme, public_key_bytes, signature_bytes):
    for module in implementations(scheme).values():
        assert module.scheme.public_key_bytes == public_key_bytes
        assert module.scheme.max_signature_bytes == signature_bytes
