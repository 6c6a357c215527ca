"""Go modules come through `go`, and only as go.sum pins them."""

import re

import pytest

from pqsigbench.raw.networks import NODE
from pqsigbench.sources import go_modules
from pqsigbench.sources.clients import FetchError


def test_cometbft_is_pinned_to_the_release_that_was_checked():
    pinned = go_modules.wanted(NODE)
    assert go_modules.main_requirement(pinned) == ("github.com/cometbft/cometbft", "v0.40.1")
    assert b"replace" not in pinned["go.mod"]
    assert b'import _ "github.com/cometbft/cometbft/node"' in pinned["main.go"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pin", "message"), [(b"\\g<1>" + b"A" * 43 + b"=\n", "differ from their pins"), (b"", "pin")]
)
def test_a_module_with_another_checksum_or_none_is_refused(pin, message):
    pinned = go_modules.wanted(NODE)
    pinned["go.sum"], count = re.subn(
        rb"(github.com/cometbft/cometbft v0.40.1 h1:).*\n", pin, pinned["go.sum"]
    )
    assert count == 1
    with pytest.raises(FetchError, match=message):
        go_modules.vendored_modules(pinned)
