import re
import textwrap

import pytest

from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.errors import UserError
from pqsigbench.paths import WORKFLOW
from pqsigbench.recipes import recipe


@pytest.fixture
def load(tmp_path):
    def with_additions(text):
        (tmp_path / "additions.yml").write_text(textwrap.dedent(text))
        return load_catalogue(tmp_path)

    return with_additions


def added(catalogue):
    return {name for name, scheme in catalogue.schemes.items() if scheme.added}


def test_the_shipped_examples_work_once_uncommented(load):
    shipped = (WORKFLOW / "configs" / "additions.yml").read_text()
    catalogue = load(re.sub(r"^# (?=[a-z_]+:$| )", "", shipped, flags=re.MULTILINE))
    assert added(catalogue) == {"mayo-3", "my-scheme", "my-library", "hawk-512", "ml-dsa-44", "falcon-512"}


@pytest.mark.parametrize("page", ["add-a-scheme.md", "submissions.md"])
def test_the_examples_in_the_manual_work(load, page):
    examples = re.findall(r"```yaml\n(.*?)```", (WORKFLOW / "docs" / page).read_text(), re.DOTALL)
    assert examples
    for example in examples:
        catalogue = load(example)
        assert added(catalogue) or "my-idea" in catalogue.known_by_size


def test_one_line_adds_a_scheme_of_liboqs_to_both_builds(load):
    catalogue = load("liboqs_schemes: [{algorithm: XMSSMT-SHA2_20/4_256}]")
    scheme = catalogue.schemes["xmssmt-sha2-20-4-256"]
    assert (scheme.name, scheme.family, scheme.status) == ("XMSSMT-SHA2_20/4_256", "XMSS", "unknown")
    for build in ("liboqs", "liboqs-portable"):
        assert "XMSSMT-SHA2_20/4_256" in recipe(catalogue, build).definitions["PQSB_ALGORITHMS"].split(";")


def test_a_scheme_that_the_catalogue_has_is_not_added_twice(load):
    assert added(load("liboqs_schemes: [{algorithm: sphincs+-sha2-128f-simple}]")) == {"sphincs-sha2-128f"}


def test_a_submission_of_a_known_scheme_keeps_its_status(load):
    catalogue = load("""
        submissions:
          - {scheme: Hawk-512, folder: hawk, flags: -O2 -DA=1, cpu_features: "AVX2, pclmul", exclude: test*.c}
    """)
    scheme = catalogue.schemes["hawk-512"]
    assert (scheme.status, scheme.added) == ("broken", True)
    assert list(scheme.algorithms) == ["hawk-512-submission", "builtin", "builtin-portable"]
    assert recipe(catalogue, "hawk-512-submission").definitions == {
        "PQSB_OPTIMISED": "ON",
        "PQSB_ALGORITHMS": "",
        "PQSB_SIGNATURES_PER_KEY": "0",
        "PQSB_FLAGS": "-O2;-DA=1",
        "PQSB_REQUIRED_FEATURES": "avx2;pclmulqdq",
        "PQSB_EXCLUDE": "test*.c",
    }


def test_a_submission_is_built_and_opened_alike_under_any_name(load):
    def work(scheme, name, more=""):
        catalogue = load(f"submissions: [{{scheme: {scheme}, implementation: {name}, folder: a{more}}}]")
        return recipe(catalogue, name), catalogue.schemes[scheme].algorithms[name]

    assert work("one", "first") == work("two", "second") == work("hawk-512", "third")
    assert work("falcon-512", "first") == (work("one", "first")[0], "falcon-512")
    assert (
        work("one", "first", ", signatures_per_key: 1_024")[0].definitions["PQSB_SIGNATURES_PER_KEY"]
        == "1024"
    )


def test_a_new_scheme_may_have_several_submissions(load):
    catalogue = load("""
        submissions:
          - {scheme: toy-1, name: Toy_1, status: Candidate, folder: a, implementation: toy-avx2}
          - {scheme: toy-1, folder: b, implementation: toy-portable, flags: ["-O2 -g", "-DB=a b"]}
    """)
    scheme = catalogue.schemes["toy-1"]
    assert (scheme.name, scheme.family, scheme.status) == ("Toy_1", "Toy", "candidate")
    assert [catalogue.sources[name].origin.folder for name in scheme.algorithms] == ["a", "b"]
    assert catalogue.implementations["toy-portable"].flags == ["-O2", "-g", "-DB=a b"]


def test_a_new_member_of_a_broken_family_is_marked_too(load):
    scheme = load("submissions: [{scheme: hawk-256, folder: a}]").schemes["hawk-256"]
    assert (scheme.family, scheme.status, scheme.status_date) == ("Hawk", "broken", "2026-07-29")


def test_a_replacement_changes_nothing_but_the_source(load):
    before, after = load(""), load("sources: {liboqs: {folder: ~/liboqs}}")
    assert (after.schemes, after.implementations) == (before.schemes, before.implementations)
    assert (after.sources["liboqs"].origin.folder, after.sources["liboqs"].origin.subfolder) == (
        "~/liboqs",
        ".",
    )


def test_a_second_version_runs_beside_the_first(load):
    catalogue = load("""
        sources: {next: {beside: liboqs, git: here, revision: main}}
        liboqs_schemes: [{algorithm: MAYO-1}, {algorithm: SNOVA_24_5_4, source: next}]
    """)
    everywhere = ["liboqs", "liboqs-portable", "next", "next-portable"]
    assert list(catalogue.schemes["ml-dsa-44"].algorithms) == ["aws-lc", *everywhere]
    assert list(catalogue.schemes["mayo-1"].algorithms) == everywhere
    assert list(catalogue.schemes["snova-24-5-4"].algorithms) == ["next", "next-portable"]
    assert added(catalogue) == {"mayo-1", "snova-24-5-4"}
    assert [catalogue.implementations[name].source for name in everywhere] == ["liboqs"] * 2 + ["next"] * 2
    assert not catalogue.implementations["next-portable"].optimised


def test_a_second_version_can_be_kept_to_some_schemes(load):
    catalogue = load("sources: {next: {beside: liboqs, folder: x, schemes: [Falcon-512]}}")
    assert recipe(catalogue, "next").definitions["PQSB_ALGORITHMS"] == "Falcon-512"
    assert added(catalogue) == {"falcon-512"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("submission: []", "unknown key. Did you mean 'submissions'"),
        ("submissions: [{scheme: a}]", r"submissions\[0\]: give `folder`, or `git` with `revision`"),
        ("submissions: [{scheme: a, git: r}]", "`git` and `revision` go together"),
        ("submissions: [{scheme: a, git: r, revision: v1, folder: ref}]", "is its `subfolder`"),
        ("submissions: [{scheme: a, folder: a}, {scheme: a, folder: b}]", "another `implementation`"),
        ("submissions: [{scheme: a, folder: a, implementation: liboqs}]", "'liboqs' is taken"),
        ("submissions: [{scheme: a, folder: a, implementation: builtin-fast}]", "'builtin-fast' is taken"),
        (
            "submissions: [{scheme: hawk-512, folder: a, status: standard}]",
            "described already. Remove status",
        ),
        ("submissions: [{scheme: Hawk512, folder: a}]", "this scheme's id is 'hawk-512'"),
        ("submissions: [{scheme: a, folder: a, flags: [-Ofast]}]", "changes floating-point results"),
        ("submissions: [{scheme: a, folder: a, flags: ['-DA;-DB']}]", "may not hold a semicolon"),
        ("submissions: [{scheme: a, folder: a, signatures_per_key: 0}]", "greater than or equal to 1"),
        ("submissions: [{scheme: a, folder: a, security_level: 128}]", "less than or equal to 5"),
        ("liboqs_schemes: [{algorithm: 'a;b'}]", "is no name in liboqs"),
        ("liboqs_schemes: [{algorithm: MAYO-1, scheme: falcon-512}]", "is another algorithm of liboqs"),
        ("liboqs_schemes: [{algorithm: MAYO-1, source: haetae}]", "'haetae' is no liboqs"),
        ("sources: {libqos: {folder: a}}", "no such source to replace. Did you mean 'liboqs'"),
        ("sources: {liboqs: {folder: a, schemes: [ml-dsa-44]}}", "goes with `beside`"),
        ("sources: {liboqs: {folder: a, git: b}}", "exactly one of"),
        ("sources: {liboqs: {git: a}}", "'git' also needs revision"),
        ("sources: {liboqs: {folder: a, revision: main}}", "'folder' takes no revision"),
        ("sources: {liboqs: {git: a, revision: --all}}", "is not a commit, a tag or a branch"),
        ("sources: {b: {beside: libqos, folder: a}}", "'libqos' is no source"),
        ("sources: {haetae: {beside: liboqs, folder: a}}", "'haetae' is taken"),
        ("sources: {b: {beside: liboqs, folder: a, schemes: [hawk-512]}}", "liboqs has no scheme 'hawk-512'"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(load, text, message):
    with pytest.raises(UserError, match=f"additions.yml.*{message}"):
        load(text)


def test_a_submission_is_malleable_by_its_own_word_or_by_its_scheme_s(load):
    schemes = load("""
        submissions:
          - {scheme: mine, folder: a, malleable_bits: [7, 1_053]}
          - {scheme: sqisign-1, folder: b}
          - {scheme: other, folder: c}
    """).schemes
    assert schemes["mine"].malleable_bits == [7, 1_053]
    assert [schemes[name].record().malleable for name in ("mine", "sqisign-1", "other")] == [
        True,
        True,
        False,
    ]


def test_libraries_come_first_then_additions_then_our_own_code(load):
    catalogue = load("""
        submissions: [{scheme: hawk-512, folder: a}, {scheme: falcon-512, folder: b}]
        sources: {libsodium: {folder: c}}
    """)
    assert catalogue.signer("hawk-512") == "hawk-512-submission"
    assert catalogue.signer("hawk-512", {"builtin-portable"}) == "builtin-portable"
    assert list(catalogue.schemes["falcon-512"].algorithms)[:5] == [
        "algorand-falcon",
        "liboqs",
        "liboqs-portable",
        "falcon-512-submission",
        "falcon-builtin",
    ]
    assert catalogue.added == {"hawk-512-submission", "falcon-512-submission", "libsodium"}


@pytest.mark.parametrize(
    ("text", "primary"),
    [
        ("submissions: [{scheme: ml-dsa-44, folder: a, primary: true}]", "ml-dsa-44-submission"),
        ("sources: {next: {beside: liboqs, folder: a, primary: yes}}", "next"),
        ("sources: {liboqs: {folder: a, primary: true}}", "liboqs"),
        ("liboqs_schemes: [{algorithm: ML-DSA-44, primary: true}]", "liboqs"),
        ("sources: {next: {beside: liboqs, folder: a}}", "aws-lc"),
    ],
)
def test_primary_overrides_that_order(load, text, primary):
    assert load(text).signer("ml-dsa-44") == primary


def test_two_primary_implementations_of_one_scheme_are_refused(load):
    with pytest.raises(UserError, match="next is primary for ml-dsa-44 too"):
        load("""
            sources: {next: {beside: liboqs, folder: a, primary: true}}
            submissions: [{scheme: ml-dsa-44, folder: b, primary: true}]
        """)


def test_a_scheme_that_the_user_described_before_the_catalogue_had_it_still_loads(load):
    catalogue = load("liboqs_schemes: [{algorithm: MAYO-1, name: MAYO one, status: unknown}]")
    assert (catalogue.schemes["mayo-1"].name, added(catalogue)) == ("MAYO one", {"mayo-1"})


def test_a_scheme_known_by_size_is_neither_measured_nor_confused_with_one_that_has_code(load):
    entry = "{name: Idea, public_key_bytes: 32, signature_bytes: 300, size_source: my draft}"
    with pytest.raises(UserError, match="has no code to measure"):
        load(f"known_by_size: {{idea: {entry}}}").scheme_id("Idea")
    with pytest.raises(UserError, match="'ed25519' is a scheme with code"):
        load(f"known_by_size: {{ed25519: {entry}}}")


def test_a_scheme_that_no_implementation_signs_is_refused(load, tmp_path):
    shipped = (WORKFLOW / "configs" / "schemes.yml").read_text()
    (tmp_path / "schemes.yml").write_text(shipped.replace("source: haetae}", "source: haetae, can: []}"))
    with pytest.raises(UserError, match=r"haetae-120\.algorithms: none of them signs"):
        load("")
