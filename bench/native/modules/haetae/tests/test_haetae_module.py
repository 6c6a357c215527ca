import hashlib
import re
from pathlib import Path

import pytest

from pqsigbench.local import build_module
from pqsigbench_testing import bouncy_castle
from pqsigbench_testing.loaded_module import LoadedModule


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["haetae-120", "haetae-180", "haetae-260"])
def test_the_known_answers_are_what_bouncy_castle_makes_today(scheme):
    header = (Path(__file__).parents[1] / "bouncy_castle_answers.h").read_text()
    committed = "".join(re.findall(r'"([0-9a-f]+)"', header))
    (signed,) = bouncy_castle.sign(scheme, [b"pqsigbench"], seed=b"pqsigbench")

    assert hashlib.sha256(signed.public_key).hexdigest() + signed.signature.hex() in committed
    assert LoadedModule(build_module("haetae-reference"), scheme).known_answer_failure() is None
