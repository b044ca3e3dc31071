"""The library, command and Python package, used from outside the checkout."""
import pathlib
import re
import shutil

import pytest

import interface
from staging import ROOT, make, shell

RECORDED = (ROOT / "tests" / "install" / "interface.txt").read_text().splitlines()


def test_nothing_in_the_interface_changes_or_disappears(installed):
    current = interface.facts(installed / "include")
    assert [fact for fact in RECORDED if fact not in current] == [], "programs already built would break"
    assert [fact for fact in current if fact not in RECORDED] == [], "record the additions; see interface.py"


@pytest.mark.parametrize("listing", ["nm -D --defined-only {}/liboplearn.so", "nm -g --defined-only {}/liboplearn.a"])
def test_exactly_the_public_functions_are_exported(installed, listing):
    exported = set(re.findall(r"^\w+ \w (\S+)$", shell(listing.format(installed / "lib")), re.M))
    assert exported == set(re.findall(r"^function (\w+)", "\n".join(RECORDED), re.M))


def test_the_fit_example_links_with_the_shared_library(installed):
    output = shell(f"cc {installed}/share/doc/oplearn/examples/fit.c -Wall -Werror "
                   "$(pkg-config --define-prefix --cflags --libs oplearn) -lm; ./a.out; readelf -d a.out")
    assert "slope at 0: 18.849555922 (exactly 18.849555922)" in output and "[liboplearn.so.0]" in output


def test_the_solver_example_links_with_the_static_library(installed):
    output = shell(f"cc {ROOT}/examples/solver_loop.c $(pkg-config --define-prefix --cflags --static --libs oplearn |"
                   " sed s/-loplearn/-l:liboplearn.a/); LD_LIBRARY_PATH= ./a.out")
    assert float(output.split()[-1]) < 1e-13


def test_the_header_serves_cpp(installed):
    pathlib.Path("use.cc").write_text(
        "#include <oplearn.h>\n#include <cstdio>\n"
        "int main() { opl_options o{}; o.size = sizeof o; std::puts(opl_version());"
        " return opl_fit(nullptr, nullptr, &o, nullptr) != OPL_ERROR_ARGUMENT; }\n")
    output = shell("c++ -Wall -Wextra -pedantic -Werror use.cc $(pkg-config --define-prefix --cflags --libs oplearn);"
                   "./a.out; pkg-config --modversion oplearn; oplearn --version").split()
    assert output[0] == output[1] == output[3]


def test_the_manual_and_completion_know_the_commands(installed):
    manual = (installed / "share/man/man1/oplearn.1").read_text()
    assert ".SS predict" in manual and r"\-\-train\-grid" in manual
    for words, expected in {"pre": "predict", "fit --train": "--train-grid", "eval --backend r": "ref"}.items():
        typed = ["oplearn", *words.split()]
        assert shell(f". {installed}/share/bash-completion/completions/oplearn; COMP_WORDS=(oplearn {words}); "
                     f"COMP_CWORD={len(typed) - 1}; _oplearn oplearn {typed[-1]} {typed[-2]}; "
                     "echo ${COMPREPLY[@]}").strip() == expected


def test_uninstall_leaves_no_file(stage, tmp_path):
    shutil.copytree(stage, tmp_path / "copy", symlinks=True)
    make("uninstall", tmp_path / "copy")
    assert [path for path in (tmp_path / "copy").rglob("*") if not path.is_dir()] == []
