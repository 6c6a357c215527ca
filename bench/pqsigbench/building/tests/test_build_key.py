"""A build belongs to the machine and the tools that made it, and to nothing else in the environment."""

import subprocess
from pathlib import Path

import pytest

from pqsigbench.agent import build, processor, read_files
from pqsigbench.agent.toolchain import toolchain_for
from pqsigbench.agent.workspace import Workspace
from pqsigbench.building.tools import compiler_definitions
from pqsigbench.building.trees import files_tree
from pqsigbench.hosts.inventory import Host

PROJECT = "cmake_minimum_required(VERSION 3.22)\nproject(p C)\nadd_executable(program main.c)\n"
MAIN = "#include <openssl/opensslv.h>\nint main(void) { return OPENSSL_VERSION_MAJOR; }\n"


def order(code="", tools=(), **definitions):
    named = {"name": "program", "project": ".", "binary": "program", "code": code, "tools": list(tools)}
    return named | {"definitions": definitions, "tree_definitions": {}}


def built(folder, main=MAIN, project=PROJECT, tell=bool, **definitions):
    workspace = Workspace(str(folder))
    tree = files_tree({"CMakeLists.txt": project.encode(), "main.c": main.encode()})
    workspace.unpack(workspace.trees / tree.digest, tree.archive())
    return build.build(workspace, order(tree.digest, **definitions), tell)


def compilers(c, cxx):
    """They tell the usual version, as the compilers of one release of Debian do on every architecture."""
    same_version = '[ "$1" = --version ] && exec {} --version; exec {} "$@"'
    return {"cc": same_version.format("cc", c), "c++": same_version.format("c++", cxx)}


@pytest.mark.slow
def test_nodes_of_two_architectures_share_a_work_folder(tmp_path, first_on_path):
    main = "int main(void) { return 0; }"
    own = built(tmp_path, main)
    first_on_path(compilers("aarch64-linux-gnu-gcc", "aarch64-linux-gnu-g++"))
    other = built(tmp_path, main)
    machines = [Path(each["path"]).read_bytes()[18] for each in (own, other)]
    assert machines == [0x3E, 0xB7], "ELF's numbers for x86-64 and AArch64"
    assert other["record"]["toolchain"]["target"] == "aarch64-linux-gnu"


@pytest.mark.parametrize(
    "programs",
    [
        compilers("cc -funsigned-char -O1", "c++"),
        {"cmake": "echo cmake version 3.99.0"},
        {"ld": "echo GNU ld 9.9"},
        {"as": "echo GNU assembler 9.9"},
        {"rustc": "echo rustc 1.1.1"},
    ],
    ids=lambda programs: next(iter(programs)),
)
def test_another_tool_means_another_build(first_on_path, tmp_path, programs):
    def digest(programs):
        first_on_path({"cargo": "echo cargo", "rustc": "echo rustc", **programs})
        return toolchain_for(order(tools=["cargo"])).digest

    assert digest(programs) != digest({}) == digest({})


def test_a_users_own_libraries_are_used_and_recorded_without_their_path(tmp_path, monkeypatch):
    usual = toolchain_for(order())
    header = tmp_path / "alice/include/openssl/opensslv.h"
    header.parent.mkdir(parents=True)
    header.write_text("".join(f"#define OPENSSL_VERSION_{n} 9\n" for n in ("MAJOR", "MINOR", "PATCH")))
    monkeypatch.setenv("CMAKE_PREFIX_PATH", str(tmp_path / "alice"))
    own = toolchain_for(order())
    assert own.digest != usual.digest
    assert own.record == usual.record | {"openssl": "9.9.9", "environment": "CMAKE_PREFIX_PATH"}


def test_the_processor_counts_only_for_a_build_that_is_tuned_to_it(monkeypatch):
    def digests():
        return [toolchain_for(order(PQSB_FLAGS=flags)).digest for flags in ("-O2", "-O2;-march=native")]

    plain, tuned = digests()
    monkeypatch.setattr(processor, "model", lambda _: "another model")
    assert [each in (plain, tuned) for each in digests()] == [True, False]


def test_the_rest_of_the_environment_changes_no_byte_and_is_named(tmp_path, monkeypatch):
    clean = built(tmp_path / "clean")
    (tmp_path / "openssl").mkdir()
    (tmp_path / "openssl/opensslv.h").write_text("#error from the environment\n")
    variables = dict.fromkeys(("CC", "CXX", "CMAKE_C_COMPILER_LAUNCHER", "CMAKE_TOOLCHAIN_FILE"), "false")
    variables |= {"CFLAGS": "-g", "CPATH": str(tmp_path), "LD_RUN_PATH": str(tmp_path)}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    notices = []
    other = built(tmp_path / "other", tell=notices.append)
    assert other["record"]["sha256"] == clean["record"]["sha256"]
    assert Path(other["path"]).parent.name == Path(clean["path"]).parent.name
    assert "ignoring CC, CXX, CFLAGS" in notices[0]


def test_a_compiler_that_cannot_see_the_systems_headers_is_named(tmp_path, first_on_path):
    assert "The compiler was" not in built(tmp_path, "mistake")["error"]
    as_condas = '[ "$1" = --version ] && exec echo conda-gcc 14; exec {} -nostdinc "$@"'
    first_on_path({name: as_condas.format(name) for name in ("cc", "c++")})
    assert "The compiler was conda-gcc 14, which finds no headers of OpenSSL" in built(tmp_path)["error"]


@pytest.mark.slow
def test_a_cross_build_links_to_a_library_whose_own_needs_only_the_host_has(tmp_path):
    library = tmp_path / "libboard.so"
    code = b"int deflate(void); int hash(void) { return deflate(); }"
    compile_shared = ["aarch64-linux-gnu-gcc", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(compile_shared, input=code, check=True)
    board = Host(name="board", local=True, cross_compile=True)
    definitions = compiler_definitions(board, {"machine": {"architecture": "aarch64"}})
    project = f'{PROJECT}target_link_libraries(program "{library}")\n'
    reply = built(tmp_path, "int hash(void); int main(void) { return hash(); }", project, **definitions)
    assert "path" in reply, reply["error"]


def status_of(reply):
    return subprocess.run([reply["path"]], check=False).returncode


@pytest.mark.parametrize("kind", ["header", "library", "options"])
def test_a_file_from_outside_is_part_of_the_key_and_going_back_builds_nothing(tmp_path, kind):
    outside = tmp_path / "my files"
    outside.mkdir()
    main, project, definitions = "int main(void) { return VALUE; }", PROJECT, {}
    if kind == "header":
        main = f'#include "{outside}/value.h"\n{main}'
    elif kind == "library":
        main = "int value(void); int main(void) { return value(); }"
        project += (
            f'target_link_directories(program PRIVATE "{outside}")\ntarget_link_libraries(program value)\n'
        )
    else:
        definitions = {"OPTIONS": f"@{outside}/options"}
        project += 'target_compile_options(program PRIVATE "${OPTIONS}")\n'

    def build_with(value):
        (outside / "value.h").write_text(f"#define VALUE {value}\n")
        (outside / "options").write_text(f"-DVALUE={value}\n")
        (outside / "value.c").write_text(f"int value(void) {{ return {value}; }}\n")
        subprocess.run("cc -c value.c && ar rcD libvalue.a value.o", shell=True, cwd=outside, check=True)
        return built(tmp_path / "cache", main, project, **definitions)

    first, second = build_with(1), build_with(2)
    assert [status_of(each) for each in (first, second)] == [1, 2]
    assert build_with(1) == first


def test_a_header_that_is_edited_during_the_build_leaves_no_binary(tmp_path):
    (header := tmp_path / "value.h").write_text("#define VALUE 1\n")
    edit = f'add_custom_command(TARGET program POST_BUILD COMMAND sed -i s/1/2/ "{header}")\n'
    main = f'#include "{header}"\nint main(void) {{ return VALUE; }}'
    assert "changed during the build" in built(tmp_path / "cache", main, PROJECT + edit)["error"]
    assert not list(tmp_path.glob("cache/builds/*/program"))


def test_a_linkers_error_is_shown_without_the_files_that_it_read(tmp_path):
    error = built(tmp_path, "int absent(void); int main(void) { return absent(); }")["error"]
    assert "undefined reference" in error
    assert "libgcc" not in error


def test_the_date_is_no_part_of_a_binary(tmp_path):
    reply = built(tmp_path, '#include <stdio.h>\nint main(void) { return puts(__DATE__ " " __TIME__) < 0; }')
    assert subprocess.run([reply["path"]], capture_output=True).stdout == b"Jan  1 1970 00:00:00\n"


def test_another_shared_library_is_noticed_though_the_binary_is_the_same(tmp_path):
    def install(value):
        code = f"int value(void) {{ return {value}; }}".encode()
        subprocess.run(["cc", "-shared", "-xc", "-", "-o", tmp_path / "libvalue.so"], input=code, check=True)

    install(1)
    project = f'{PROJECT}target_link_libraries(program "{tmp_path}/libvalue.so")\n'
    binary = built(tmp_path / "cache", "int value(void); int main(void) { return value(); }", project)["path"]
    before = read_files.loaded_by(binary, {})
    install(2)
    assert read_files.loaded_by(binary, {}) != before
    install(1)
    assert read_files.loaded_by(binary, {}) == before
