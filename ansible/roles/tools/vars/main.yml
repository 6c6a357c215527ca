---
# The versions that pqsigbench works with. One before `oldest` is refused before anything is built, or, where
# it `costs` only some results, is warned of. One after `newest` has not been run: it is used, with a note,
# unless it is known that something fails on it (`later_fails`).
# The controller's Python and its packages, Ansible among them, have their ranges in pyproject.toml.
tools_versions:
  python:
    name: Python
    oldest: "3.9"
    newest: "3.14"
    later_fails: Ansible
    fix: name another in ansible_python_interpreter
  gcc: {name: GCC, oldest: "11", newest: "14", fix: name a newer compiler in pqsigbench_compiler}
  clang: {name: Clang, oldest: "14", newest: "14", fix: name a newer compiler in pqsigbench_compiler}
  cmake: {name: CMake, oldest: "3.22", newest: "3.31", fix: put a newer one first on PATH}
  openssl: {name: OpenSSL, oldest: "3.0", newest: "3.5", fix: add a newer one to CMAKE_PREFIX_PATH}
  hyperfine:
    name: hyperfine
    oldest: &oldest_hyperfine "1.12"
    newest: "2.0"
    costs: the cold starts
    fix: run `cargo install hyperfine`
  # An implementation that needs a later one says so in configs/schemes.yml.
  cargo:
    name: Rust
    oldest: "1.82"
    newest: "1.96"
    costs: the implementations in Rust
    fix: install a newer one with rustup
  go:
    name: Go
    oldest: &oldest_go "1.25"
    newest: "1.26"
    costs: the networks
    fix: install it in /usr/local/go, or put conda-forge's `go` first on PATH

# Every tool, the purposes that need it, how to see that it is there, and the packages that bring it.
#
# Purposes   measure: every host. build, compile: where native code is built, and with the system's compiler.
#            network: where a campaign's networks run.
#            cross-ARCHITECTURE: the controller, for a host that does not build.
#            report, fetch, test: the controller.
# Present if it has all of: commands (on PATH), headers, files (patterns), tex (files that TeX finds).
# Packages   under apt, dnf or brew, or under one release, such as debian-12.
tools_catalogue:
  - name: a C and C++ compiler
    purposes: [compile]
    commands: [cc, c++]
    packages: {apt: [g++], dnf: [gcc-c++]}
  - name: CMake
    purposes: [build]
    commands: [cmake]
    packages: {apt: [cmake], dnf: [cmake], brew: [cmake]}
  - name: Ninja
    purposes: [build]
    commands: [ninja]
    packages: {apt: [ninja-build], dnf: [ninja-build], brew: [ninja]}
  - name: nlohmann-json
    purposes: [build]
    headers: [nlohmann/json.hpp]
    packages: {apt: [nlohmann-json3-dev], dnf: [json-devel], brew: [nlohmann-json]}
  - name: CLI11
    purposes: [build]
    headers: [CLI/CLI.hpp]
    packages: {apt: [libcli11-dev], dnf: [cli11-devel], brew: [cli11]}
  - name: Rust
    purposes: [build]
    commands: [cargo, rustc]
    # What every implementation in configs/schemes.yml builds with.
    at_least: "1.85"
    # Without it, only the implementations in Rust are left out.
    optional: true
    packages:
      apt: [cargo]
      debian-11: []
      debian-12: [cargo-web]
      ubuntu-20.04: []
      ubuntu-22.04: [cargo-1.89]
      ubuntu-24.04: [cargo-1.89]
      dnf: [cargo]
      brew: [rust]
  - name: Go
    purposes: [network]
    commands: [go]
    asked_with: version
    at_least: *oldest_go
    # Without it, only the networks are left out. Debian's own is too old.
    optional: true
    packages: {ubuntu-26.04: [golang-go], dnf: [golang]}

  - name: OpenSSL's headers
    purposes: [measure]
    headers: [openssl/evp.h]
    packages: {apt: [libssl-dev], dnf: [openssl-devel], brew: [openssl]}
  - name: GMP's headers
    purposes: [measure]
    headers: [gmp.h]
    packages: {apt: [libgmp-dev], dnf: [gmp-devel], brew: [gmp]}
  - name: hyperfine
    purposes: [measure]
    commands: [hyperfine]
    at_least: *oldest_hyperfine
    # Without it, only the cold starts are left out.
    optional: true
    packages: {apt: [hyperfine], dnf: [hyperfine], brew: [hyperfine]}

  - name: a compiler for AArch64
    purposes: [cross-aarch64]
    commands: [aarch64-linux-gnu-gcc, aarch64-linux-gnu-g++]
    packages: {apt: [g++-aarch64-linux-gnu]}
  - name: a compiler for x86-64
    purposes: [cross-x86_64]
    commands: [x86_64-linux-gnu-gcc, x86_64-linux-gnu-g++]
    packages: {apt: [g++-x86-64-linux-gnu]}

  - name: cargo
    purposes: [fetch]
    commands: [cargo]
    at_least: "1.0"
    packages: {apt: [cargo], debian-12: [cargo-web], dnf: [cargo], brew: [rust]}
  - name: git
    purposes: [fetch]
    commands: [git]
    packages: {apt: [git], dnf: [git], brew: [git]}
  - name: an SSH client
    purposes: [fetch]
    commands: [ssh]
    packages: {apt: [openssh-client], dnf: [openssh-clients]}

  # Snakemake's Slurm executor calls it at every start.
  - name: which
    purposes: [report]
    commands: [which]
    packages: {apt: [debianutils], dnf: [which]}
  - name: TeX
    purposes: [report]
    commands: [latexmk, pdflatex]
    tex: [IEEEtran.cls, booktabs.sty, microtype.sty, ptmr8t.tfm]
    packages:
      apt: [latexmk, texlive-latex-recommended, texlive-fonts-recommended, texlive-publishers]
      dnf: [latexmk, texlive-collection-latexrecommended, texlive-collection-fontsrecommended,
            texlive-IEEEtran]
      brew: [texlive]

  - name: Clang and its linters
    purposes: [test]
    # Each version of clang-format lays code out in its own way, so one is named.
    commands: [clang++, clang-format-19, clang-tidy]
    packages: {apt: [clang, clang-format-19, clang-tidy], dnf: [clang, clang-tools-extra, clang19-tools-extra]}
  - name: Clang's sanitizers
    purposes: [test]
    files: [/usr/lib/clang/*/lib/*/libclang_rt.fuzzer*.a]
    packages: {apt: [libclang-rt-dev], dnf: [compiler-rt, libasan, libubsan, libtsan]}
  # rustup has both commands even where it lacks their components, so each is asked for its version.
  - name: rustfmt
    purposes: [test]
    commands: [rustfmt]
    at_least: "1.0"
    packages: {apt: [rustfmt], debian-12: [rustfmt-web], dnf: [rustfmt]}
  - name: clippy
    purposes: [test]
    commands: [cargo-clippy]
    at_least: "0.1"
    packages: {apt: [rust-clippy], debian-12: [rust-web-clippy], dnf: [clippy]}
  # Any version: it only fetches the one that the slow tests use.
  - name: a Go command
    purposes: [test]
    commands: [go]
    packages: {apt: [golang-go], dnf: [golang]}
  - name: ccache
    purposes: [test]
    commands: [ccache]
    packages: {apt: [ccache], dnf: [ccache]}
  - name: GoogleTest
    purposes: [test]
    headers: [gtest/gtest.h]
    packages: {apt: [libgtest-dev], dnf: [gtest-devel]}
  - name: Valgrind
    purposes: [test]
    commands: [valgrind]
    packages: {apt: [valgrind], dnf: [valgrind]}
  - name: an SSH server
    purposes: [test]
    files: [/usr/sbin/sshd]
    packages: {apt: [openssh-server], dnf: [openssh-server]}
  - name: an AArch64 emulator
    purposes: [test]
    commands: [mmdebstrap, proot]
    files: [/usr/bin/qemu-aarch64*]
    packages:
      apt: [mmdebstrap, debian-archive-keyring, qemu-user-static, proot]
      ubuntu-26.04: [mmdebstrap, debian-archive-keyring, qemu-user, proot]
  - name: the tools that start a test cluster
    purposes: [test]
    commands: [mmdebstrap, unshare, nsenter, ip, hostname]
    packages: {apt: [mmdebstrap, debian-archive-keyring, util-linux, iproute2, hostname]}
  - name: Poppler
    purposes: [test]
    commands: [pdftotext, pdftoppm]
    packages: {apt: [poppler-utils], dnf: [poppler-utils]}
  - name: Chromium
    purposes: [test]
    files: [/usr/bin/chromium*]
    packages: {apt: [chromium], dnf: [chromium]}
  - name: Maven and a JDK
    purposes: [test]
    commands: [mvn, javac]
    packages: {apt: [maven, default-jdk-headless], dnf: [maven, java-devel]}
  - name: SWIG and Python's headers
    purposes: [test]
    commands: [swig]
    files: [/usr/include/python3*/Python.h]
    packages: {apt: [swig, python3-dev], dnf: [swig, python3-devel]}
