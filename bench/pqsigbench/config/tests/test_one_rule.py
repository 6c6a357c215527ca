"""What holds alike in the campaign and in the additions."""

import pytest

from pqsigbench.config.campaign import load_campaign
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError

CAMPAIGN = "rounds: 2\nschemes: [ed25519]\nworkloads:\n  verify:\n    samples: 5\n"


@pytest.fixture
def campaign(tmp_path):
    def load(more):
        (tmp_path / "a.yml").write_text(CAMPAIGN + more)
        return load_campaign(tmp_path / "a.yml", ["ed25519"])

    return load


@pytest.mark.parametrize("key", ["timeout_seconds", "expected_minutes", "seed", "keys"])
@pytest.mark.parametrize("typed", ["1.500", "+1.500", "'01.500'"])
def test_a_dot_before_three_digits_is_ambiguous_under_every_key(campaign, key, typed):
    with pytest.raises(UserError, match=rf":6: {key}: .* thousands or a fraction. Write 1500 or 1\.5$"):
        campaign(f"{key}: {typed}")


@pytest.mark.parametrize(
    ("typed", "read"), [("1.5", 1.5), ("1.1250", 1.125), ("0.125", 0.125), ("1,500", 1500), ("600.000", 600)]
)
def test_a_number_with_one_reading_is_read(campaign, typed, read):
    assert campaign(f"timeout_seconds: {typed}").timeout_seconds == read


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("  sign:\n    samples: 2\n    warmup: 0\n    repeats: 3", 9),
        ("sweeps:\n  schemes: [ed25519]\n  account:\n    samples: 1\n    vary: {}\n    senders: 5000", 11),
    ],
)
def test_a_campaigns_contradiction_is_shown_at_its_key(campaign, more, line):
    with pytest.raises(UserError, match=f"a.yml:{line}: "):
        campaign(more)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("submissions:\n- scheme: a\n  name: A\n  folder: a\n  git: b", 4),
        ("submissions:\n- scheme: a\n  folder: a\n  revision: b", 4),
        ("submissions:\n- {scheme: a, folder: a}\n- {scheme: b, folder: a}\n- {scheme: a, folder: a}", 4),
        ("submissions:\n- scheme: hawk-512\n  folder: a\n  status: standard", 4),
        (
            "liboqs_schemes:\n- {algorithm: MAYO-1, primary: true}\n"
            "submissions:\n- scheme: mayo-1\n  folder: a\n  primary: true",
            6,
        ),
        ("sources:\n  LibOQS:\n    folder: a\n    schemes: [mayo-1]", 4),
    ],
)
def test_a_contradiction_in_the_additions_is_shown_at_its_key(tmp_path, text, line):
    (tmp_path / "additions.yml").write_text(text)
    with pytest.raises(UserError, match=f"additions.yml:{line}: "):
        load_catalogue(tmp_path)
