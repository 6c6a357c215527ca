import importlib.util
import os

import pytest
from ruamel.yaml import YAML

from pqsigbench import paths
from pqsigbench.agent import machine
from pqsigbench.config.catalogue import load_catalogue
from pqsigbench.config.tool_ranges import numbers

ROLE = paths.ANSIBLE / "roles" / "tools"
CATALOGUE = YAML(typ="safe").load(ROLE / "vars" / "main.yml")["tools_catalogue"]
TOOLS = {tool["name"]: tool for tool in CATALOGUE}


@pytest.fixture
def survey():
    specification = importlib.util.spec_from_file_location("survey", ROLE / "files" / "survey_tools.py")
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


@pytest.fixture
def system(survey, tmp_path, monkeypatch):
    """Makes the survey see a system that has only the given programs, each a line of shell."""

    def system(programs, release="debian-12", user=0):
        for name, script in programs.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / name).chmod(0o755)
        monkeypatch.setattr(survey, "search_path", lambda: str(tmp_path))
        monkeypatch.setattr(survey, "release", lambda: release)
        monkeypatch.setattr(os, "geteuid", lambda: user)

    return system


def test_the_survey_searches_where_the_agent_does(survey):
    assert survey.search_path() == machine.search_path()


def test_raspberry_pi_os_counts_as_debian(survey, tmp_path):
    (tmp_path / "os-release").write_text('ID=raspbian\nVERSION_ID="12"\n')
    assert survey.release(tmp_path / "os-release") == "debian-12"


@pytest.mark.parametrize(
    ("rustc", "is_missing"),
    [("echo rustc 1.63.0", True), ("echo rustc 1.100.0", False), ("echo rustup 1.99; exit 1", True)],
)
def test_rust_must_run_and_be_new_enough(survey, system, rustc, is_missing):
    system({"cargo": "", "rustc": rustc})
    assert bool(survey.missing_tools([TOOLS["Rust"]], ["build"])) == is_missing


def test_tex_that_lacks_a_class_is_missing(survey, system):
    system({"which": "", "latexmk": "", "pdflatex": "", "kpsewhich": "echo booktabs.sty"})
    assert survey.names(survey.missing_tools(CATALOGUE, ["report"])) == "TeX"


def test_headers_count_in_a_users_own_prefix(survey, tmp_path, monkeypatch):
    catalogue = [{"name": "own", "purposes": ["build"], "headers": ["own.h"]}]
    assert survey.missing_tools(catalogue, ["build"])
    (tmp_path / "include").mkdir()
    (tmp_path / "include/own.h").touch()
    monkeypatch.setenv("CMAKE_PREFIX_PATH", str(tmp_path))
    assert not survey.missing_tools(catalogue, ["build"])


def test_nothing_missing_needs_no_root_and_no_package_manager(survey, system):
    system({}, user=1000)
    assert survey.plan([], may_become=False) == {"steps": [], "become": False, "original_sudo": None}


@pytest.mark.parametrize(
    ("manager", "release", "packages", "become"),
    [
        ("apt-get", "debian-12", ["update", "ninja-build", "cargo-web"], True),
        ("apt-get", "debian-13", ["update", "ninja-build", "cargo"], True),
        ("apt-get", "debian-11", ["update", "ninja-build"], True),
        ("apt-get", "ubuntu-22.04", ["update", "ninja-build", "cargo-1.89"], True),
        ("apt-get", "ubuntu-24.04", ["update", "ninja-build", "cargo-1.89"], True),
        ("dnf", "fedora-42", ["ninja-build", "cargo"], True),
        ("brew", "None-None", ["ninja", "rust"], False),
    ],
)
def test_each_system_gets_its_own_packages(survey, system, manager, release, packages, become):
    system({manager: "", "sudo": ""}, release, user=1000)
    plan = survey.plan([TOOLS["Ninja"], TOOLS["Rust"]], may_become=False)
    assert ([step["argv"][-1] for step in plan["steps"]], plan["become"]) == (packages, become)
    assert [step["required"] for step in plan["steps"]] == ["ninja" in name for name in packages]


def test_without_root_the_one_line_is_given(survey, system):
    system({"apt-get": "", "sudo": "echo sudo: a password is required >&2; exit 1"}, user=1000)
    line = "sudo apt-get update; sudo apt-get install -y --no-install-recommends --no-remove cmake cargo-web"
    with pytest.raises(survey.ObstacleError, match=f"lacks CMake, Rust.*a password is required.*: {line}$"):
        survey.plan([TOOLS["CMake"], TOOLS["Rust"]], may_become=False)
    assert survey.plan([TOOLS["CMake"]], may_become=True)["become"]


def test_without_root_a_host_goes_on_without_rust(survey, system):
    system({"apt-get": ""}, user=1000)
    assert survey.plan([TOOLS["Rust"]], may_become=False)["steps"] == []


def test_an_unknown_system_is_told_what_to_install(survey, system):
    system({})
    with pytest.raises(survey.ObstacleError, match=r"lacks CMake.*by hand"):
        survey.plan([TOOLS["CMake"]], may_become=False)


def test_a_rust_that_is_too_old_for_any_shipped_implementation_is_replaced():
    implementations = load_catalogue(paths.WORKFLOW / "configs").implementations.values()
    needed = max(numbers(each.tools.get("cargo", "")) for each in implementations)
    assert numbers(TOOLS["Rust"]["at_least"]) == needed


@pytest.mark.parametrize(
    ("release", "package"), [("ubuntu-24.04", "qemu-user-static"), ("ubuntu-26.04", "qemu-user")]
)
def test_the_emulator_has_its_releases_name(survey, system, release, package):
    system({"apt-get": ""}, release)
    argv = survey.plan([TOOLS["an AArch64 emulator"]], may_become=False)["steps"][-1]["argv"]
    assert [word for word in argv if word.startswith("qemu")] == [package]


def test_a_package_of_hyperfine_that_is_not_offered_costs_no_other_tool(survey, system):
    system({"dnf": ""}, "rocky-9")
    steps = survey.plan([TOOLS["Rust"], TOOLS["hyperfine"], TOOLS["CMake"]], may_become=False)["steps"]
    assert [(step["argv"][4:], step["required"]) for step in steps] == [
        (["cmake"], True),
        (["cargo"], False),
        (["hyperfine"], False),
    ]


@pytest.mark.parametrize("programs", [{}, {"apt-get": ""}], ids=["no package", "no root"])
def test_a_host_goes_on_without_hyperfine(survey, system, programs):
    system(programs, user=1000)
    assert survey.plan([TOOLS["hyperfine"]], may_become=False)["steps"] == []
