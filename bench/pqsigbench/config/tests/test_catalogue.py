import shutil

import pytest

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench.recipes import recipe

SHIPPED = WORKFLOW / "configs"
CATALOGUE = load_catalogue(SHIPPED)
AVX2_HOST = ["avx2", "bmi1", "bmi2", "pclmulqdq"]


@pytest.mark.parametrize(
    ("scheme", "public_key", "signature"),
    [
        ("ml-dsa-44", 1312, 2420),
        ("ml-dsa-65", 1952, 3309),
        ("ml-dsa-87", 2592, 4627),
        ("falcon-padded-512", 897, 666),
        ("hawk-512", 1024, 555),
        ("hawk-1024", 2440, 1221),
        ("haetae-120", 992, 1474),
        ("haetae-180", 1472, 2349),
        ("haetae-260", 2080, 2948),
        ("ecdsa-secp256k1", 33, 71),
    ],
)
def test_sizes_are_the_published_ones(scheme, public_key, signature):
    entry = CATALOGUE.schemes[scheme]
    assert (entry.public_key_bytes, entry.max_signature_bytes) == (public_key, signature)


def test_every_status_has_a_date_and_a_source():
    for scheme in CATALOGUE.schemes.values():
        record = scheme.record()
        assert record.status != "unknown"
        assert all((record.status_note, record.status_date, record.status_source))
        assert not scheme.added


def test_hawk_alone_is_broken():
    broken = {name: each.status_date for name, each in CATALOGUE.schemes.items() if each.status == "broken"}
    assert broken == {"hawk-512": "2026-07-29", "hawk-1024": "2026-07-29"}


def test_a_name_says_whether_a_build_is_portable():
    for name, implementation in CATALOGUE.implementations.items():
        assert implementation.optimised != name.endswith("-portable")


@pytest.mark.parametrize(
    ("typed", "scheme"), [(" ML-DSA-44 ", "ml-dsa-44"), ("sphincs+-sha2-128S", "sphincs-sha2-128s")]
)
def test_a_scheme_is_found_by_id_or_name_in_any_case(typed, scheme):
    assert CATALOGUE.scheme_id(typed) == scheme


def test_an_unknown_scheme_is_answered_with_the_nearest():
    with pytest.raises(UserError, match="Did you mean 'falcon-512'"):
        CATALOGUE.scheme_id("Falcon512")


@pytest.mark.parametrize(
    ("implementation", "architecture", "features", "tools", "reason"),
    [
        ("liboqs", "x86_64", AVX2_HOST, {}, None),
        ("liboqs", "aarch64", ["asimd"], {}, None),
        ("liboqs", "x86_64", ["sse2"], {}, "it needs avx2, which the host's CPU lacks"),
        ("liboqs-portable", "x86_64", [], {}, None),
        ("builtin", "x86_64", ["avx2", "bmi1"], {}, "it needs pclmulqdq, bmi2, which the host's CPU lacks"),
        ("builtin", "aarch64", [], {}, "it is written for x86_64, and the host is aarch64"),
        ("fn-dsa", "x86_64", [], {}, "it needs cargo 1.82 or later, and the host has none"),
        ("fn-dsa", "x86_64", [], {"cargo": "1.9.0"}, "it needs cargo 1.82 or later, and the host has 1.9.0"),
        ("fn-dsa", "x86_64", [], {"cargo": "1.82.0"}, None),
        ("fn-dsa", "x86_64", [], {"cargo": "1.100.0"}, None),
    ],
)
def test_a_host_is_told_what_it_lacks(implementation, architecture, features, tools, reason):
    chosen = CATALOGUE.implementations[implementation]
    assert (chosen.unfit_processor(architecture, features) or chosen.missing_tool(tools)) == reason


def test_the_two_builds_of_liboqs_differ_in_one_switch():
    optimised, portable = (recipe(CATALOGUE, name) for name in ("liboqs", "liboqs-portable"))
    assert optimised.project == portable.project == "modules/liboqs"
    assert optimised.definitions["PQSB_OPTIMISED"] == "ON"
    assert portable.definitions == optimised.definitions | {"PQSB_OPTIMISED": "OFF"}
    assert "XMSS-SHA2_10_256" in optimised.definitions["PQSB_ALGORITHMS"].split(";")


def test_a_project_without_a_catalogue_has_the_shipped_one(tmp_path):
    assert load_catalogue(tmp_path) == CATALOGUE


@pytest.mark.parametrize(
    ("file", "right", "wrong", "message"),
    [
        (
            "schemes.yml",
            "module: qrl",
            "module: qrll",
            "qrllib.module: 'qrll' is not known. Did you mean 'qrl'",
        ),
        ("schemes.yml", "source: haetae", "source: heatae", "haetae-reference.source: 'heatae' is not known"),
        ("schemes.yml", ", libsodium: ed", ", sodium: ed", "ed25519.algorithms: 'sodium' is not known"),
        ("schemes.yml", "2026-07-29", "29/07/2026", "'29/07/2026' is no date"),
        ("schemes.yml", "2026-07-29", "2026-29-07", "'2026-29-07' is no date"),
        ("sources.yml", "sha256: ac6d", "sha256: c6d", r"sources.yml:\d+: .*is not a SHA-256"),
        ("sources.yml", "version: 0.11.0", "version: ^0.11", "is not an exact version"),
        ("sources.yml", "    version: 0.11.0\n", "", "'crate' also needs version"),
        ("sources.yml", "subfolder: liboqs", "subfolder: ../liboqs", "must be a path inside the source"),
    ],
)
def test_a_mistake_in_the_catalogue_is_named(tmp_path, file, right, wrong, message):
    path = shutil.copyfile(SHIPPED / file, tmp_path / file)
    path.write_text(path.read_text().replace(right, wrong, 1))
    with pytest.raises(UserError, match=message):
        load_catalogue(tmp_path)
