"""Every scheme of the catalogue, as each of its implementations describes it."""

import pytest

from pqsigbench.local import UnsupportedError, build_module
from pqsigbench_testing.loaded_module import LoadedModule
from pqsigbench_testing.pinned import shipped_catalogue, suits_this_processor
from pqsigbench_testing.unavailable import unavailable

SCHEMES = shipped_catalogue().schemes


@pytest.mark.parametrize(
    ("scheme", "implementation"),
    [(name, each) for name in SCHEMES for each in SCHEMES[name].algorithms if suits_this_processor(each)],
)
def test_a_module_has_the_catalogues_sizes_and_passes_its_known_answers(scheme, implementation):
    entry = SCHEMES[scheme]
    try:
        module = LoadedModule(build_module(implementation), entry.algorithms[implementation])
    except UnsupportedError as error:
        unavailable(str(error))
    reported = module.scheme
    assert reported.public_key_bytes == entry.public_key_bytes
    assert reported.max_signature_bytes == entry.max_signature_bytes
    if reported.sign:
        assert entry.secret_key_bytes in (None, reported.secret_key_bytes)
    assert bool(reported.signatures_per_key) == bool(entry.tree_height)
    assert reported.known_answers
    assert module.known_answer_failure() is None
    abilities = {"sign": reported.sign, "batch": reported.verify_batch, "aggregate": reported.aggregate}
    assert {name for name, has in abilities.items() if has} == set(
        shipped_catalogue().implementations[implementation].can
    )
