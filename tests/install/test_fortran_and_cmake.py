"""The installed Fortran module and CMake package."""
import json
import pathlib
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import interface
import oplearn
from staging import ROOT, make, shell

STRICT = "-std=f2018 -Wall -Wextra -Werror -fcheck=bounds"
NX, NY, SAMPLES = 7, 5, 12


@pytest.fixture(scope="module")
def compiled(stage, tmp_path_factory):
    """A folder with the module compiled as pkg-config says, gfortran's C prototypes for it, and use_module."""
    folder = tmp_path_factory.mktemp("compiled")
    shell(f"cd {folder}; source=$(pkg-config --define-prefix --variable=fortran_source oplearn);"
          f"gfortran {STRICT} -fc-prototypes -c $source >prototypes.h; gfortran {STRICT} -o use_module "
          f"{ROOT}/tests/install/use_module.f90 oplearn.o $(pkg-config --define-prefix --libs oplearn)",
          PKG_CONFIG_PATH=stage / "opt/oplearn/lib/pkgconfig")
    return folder


@pytest.fixture
def use_module(compiled, installed):
    return lambda task: shell(f"{compiled}/use_module {task}").splitlines()


@pytest.fixture
def run_fortran(compiled, installed):
    def run(program):
        pathlib.Path("program.f90").write_text(program)
        return shell(f"gfortran -std=f2018 -ffree-line-length-none -I{compiled} program.f90 {compiled}/oplearn.o "
                     "$(pkg-config --define-prefix --libs oplearn); ./a.out")
    return run


@pytest.fixture(scope="module")
def facts(stage):
    return "\n".join(interface.facts(stage / "opt/oplearn/include"))


def test_the_module_is_up_to_date(installed):
    is_current = shell(f"{sys.executable} -B {ROOT}/fortran/write_module.py") == (
        installed / "include/oplearn.f90").read_text()
    assert is_current, "run `make fortran-module`"


def test_constants_and_structs_are_as_the_c_compiler_has_them(facts, run_fortran, installed):
    macros = re.findall(r"^#define (OPL_(?!API)\w+) \(?([^)\n]*)", shell(f"cc -E -dM {installed}/include/oplearn.h"),
                        re.M)
    expected = dict(macros + re.findall(r"^constant (\w+) = (.*)", facts, re.M))
    fields = re.findall(r"^field (\w+)\.(\w+) at (\d+) size (\d+)", facts, re.M)
    ends = {struct: int(offset) + int(size) for struct, _, offset, size in fields}
    for struct, field, offset, size in fields:
        expected[f"transfer(c_loc(a_{struct}%{field}), 0_8) - transfer(c_loc(a_{struct}), 0_8)"] = offset
        expected[f"c_sizeof(a_{struct}%{field})"] = size
    sizes = dict(re.findall(r"^struct (\w+) size (\d+)", facts, re.M))
    for struct, end in ends.items():
        expected[f"c_sizeof(a_{struct})"] = sizes.get(struct, end)
        if struct not in sizes:
            expected[f"a_{struct}%size"] = end
    output = run_fortran("\n".join([
        "use iso_c_binding", "use oplearn", *(f"type({struct}), target :: a_{struct}" for struct in ends),
        *(f"print *, {expression}" for expression in expected), "end"]))
    assert dict(zip(expected, map(float, output.split()))) == {key: float(value) for key, value in expected.items()}


def passed_as(declaration):
    """What the calling convention sees of a C type."""
    if re.search(r"\*|opl_reader|opl_combine", declaration):
        return "pointer"
    base = declaration.split()[0]
    return {"size_t": "long", "uint64_t": "long"}.get(base, "int" if re.match("opl_(?!view)", base) else base)


def test_functions_take_and_return_what_they_do_in_c(facts, compiled, run_fortran):
    def signature(result, parameters):
        return passed_as(result), [passed_as(each) for each in parameters.split(", ") if each not in ("", "void")]

    in_c = {name: signature(*rest)
            for name, *rest in re.findall(r"^(?:function|callback) (\w+): (.*?) \((.*)\)$", facts, re.M)}
    in_fortran = {name: signature(result, parameters) for result, name, parameters in
                  re.findall(r"^(\w+ \*?)(opl_\w+) \((.*)\);", (compiled / "prototypes.h").read_text(), re.M)}
    assert "opl_fit" in in_c and {name: in_fortran.get(name) for name in in_c} == in_c
    run_fortran(f"use oplearn, only: {', '.join(in_c)}\nend")


def test_a_view_has_the_arrays_own_address_and_strides(use_module):
    assert use_module("views") == [
        "whole T float64 4 6 5 240 8 48",
        "swapped T float64 4 5 6 240 48 8",
        "section T float64 1 1 4 3 0 0 -8 96",
        "single T float32 1 5 0 8",
        "complex T complex128 2 3 48 16",
        "deep T float64 3 2 4 2 2 3 1 2 192 576 1152 96 8 16 0 48",
        "pointer T float64 4 3 24 96",
        "empty F float64 0 6 5 0 0 0",
        "component T float64 4 3 24 96"]


@pytest.mark.parametrize("array", ["plain", "2 * kept"])
def test_an_array_that_might_be_a_copy_does_not_compile(array, run_fortran):
    with pytest.raises(AssertionError, match="(?s)Error.*opl_view_of|pointer or a valid target"):
        run_fortran("use oplearn\nreal :: plain(3)\nreal, target :: kept(3)\ntype(opl_view) :: view\n"
                    f"view = opl_view_of({array}, 'x', 'nx')\nend")


def test_views_that_make_no_sense_are_refused(use_module, compiled):
    assert use_module("refusals") == [
        "1 1 opl_view_of: the array has rank 2, but the axes are 'xyn'; give a letter for each dimension",
        "1 1 opl_view_of: the axes 'xn' lack the y of the layout 'nxy'",
        "1 1 opl_view_of: the layout 'nx' has no place for all the axes 'xy'",
        "1 1 opl_view_of: the layout 'nnnnnnnxy' has too many axes",
        "1 1 opl_view_of: the array is not allocated",
        "1 opl_copy: the extents (3, 2) and (2, 3) differ",
        "1 opl_copy: the views must both be float32 or float64, or both complex128"]
    stopped = subprocess.run([compiled / "use_module", "stop"], capture_output=True, text=True)
    assert stopped.returncode == 1 and stopped.stdout == "" and "the array has rank 2" in stopped.stderr


def put(name, array):
    array.ravel(order="F").tofile(name)


def get(name, *shape, dtype=float):
    return np.fromfile(name, dtype).reshape(shape, order="F")


def lopsided(u):
    """Takes u(x, y, c, n) to v(x, y, n), and treats no two axes or directions alike."""
    return np.roll(u[:, :, 0], 1, axis=0) + 3 * np.roll(u[:, :, 1], -2, axis=1)


def random_fields(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal((NX, NY, *shape))


@pytest.mark.parametrize("layouts", [("ncxy", "nxy"), ("nyxc", "nyx"), ("xycn", "xyn")], ids="-".join)
def test_a_model_from_python_sees_x_and_y_where_it_did_in_training(layouts, use_module):
    train, u = random_fields(2, SAMPLES), random_fields(2, SAMPLES, seed=1)
    oplearn.fit(np.einsum(f"xycn->{layouts[0]}", train).copy(), np.einsum(f"xyn->{layouts[1]}", lopsided(train)).copy(),
                layout=layouts[0], output_layout=layouts[1]).save("model.npz")
    put("u", u)
    assert use_module("predict") == [" ".join(layouts)]
    v = lopsided(u)
    np.testing.assert_allclose(get("v", *v.shape), v, atol=1e-11)
    padded = np.full((2 * NX + 1, NY + 2, SAMPLES), -1.0)
    padded[1::2, 1:-1] = v
    np.testing.assert_allclose(get("padded", *padded.shape), padded, atol=1e-5)
    by_u = np.stack([np.roll(v, -1, axis=0), 3 * np.roll(v, 2, axis=1)], axis=2)
    np.testing.assert_allclose(get("by_u", *u.shape), by_u, atol=1e-10)


def test_a_fit_in_fortran_is_the_fit_in_python(use_module):
    u = random_fields(2, SAMPLES)
    put("u", u)
    put("v", lopsided(u))
    warning, figures, *agrees = use_module("fit")
    x, y = np.einsum("xycn->ncxy", u).copy(), np.einsum("xyn->nxy", lopsided(u)).copy()
    model = oplearn.fit(x, y, layout="ncxy", output_layout="nxy", modes=(3, 1), ridge=0.125)
    np.testing.assert_allclose(oplearn.load("model.npz").predict(x), model.predict(x), atol=1e-12)
    np.testing.assert_allclose(get("multiplier", NX, 3, 1, 2, dtype=complex), model.multiplier, atol=1e-12)
    assert list(map(float, figures.split())) == pytest.approx([SAMPLES, np.mean((model.predict(x) - y) ** 2), 1])
    assert len(agrees) > 0 and "\n".join(agrees).strip() == "\n".join(model.check(x, y)["agrees"])
    with pytest.warns(match="training samples"):
        spread = model.calibrate(x, y, coverage=0.75).predict(x, spread=True)[1]
    assert "training samples" in warning
    np.testing.assert_allclose(get("spread", NX, NY, SAMPLES), np.einsum("nxy->xyn", spread), rtol=1e-9)
    np.testing.assert_allclose(get("coefficients", *u.shape, dtype=complex),
                               np.fft.fftshift(np.fft.fft2(u, axes=(0, 1)), axes=(0, 1)) / (NX * NY), atol=1e-14)


def test_a_rollout_with_history_and_a_parameter(use_module):
    rng = np.random.default_rng(0)
    model = oplearn.fit(rng.standard_normal((SAMPLES, 4, NX, NY)), layout="nsxy", history=2, map="linear", ridge=0.01,
                        parameters=rng.random(SAMPLES))
    model.save("model.npz")
    states = random_fields(2)
    put("states", states)
    assert use_module("rollout") == ["nsxy nxy"]
    start = np.einsum("xys->sxy", states)[None]
    future = model.predict(start, steps=3, parameters=[0.25])
    np.testing.assert_allclose(get("next", NX, NY), future[0, 0], atol=1e-12)
    np.testing.assert_allclose(get("future", NX, NY, 3), np.einsum("sxy->xys", future[0]), atol=1e-6)
    with np.load("both.npz") as written:
        np.testing.assert_array_equal(written["start"], start)
        np.testing.assert_allclose(written["predictions"], future, atol=1e-12)


def test_strings_and_callbacks(use_module):
    np.savez("pairs.npz", x=random_fields(), y=random_fields())
    failure, blanks, options, description, cancelled, stage, version = use_module("strings")
    assert failure.startswith("3 ") and re.search(r"absent\.npz\S", failure)
    assert (blanks, options, cancelled, stage) == ("[]", "nx nxy T F", "T", "reading samples")
    assert json.loads(description)["arrays"][0]["shape"] == [4] and list(np.load("counted.npy")) == [0, 0.5, 1, 1.5]
    assert version == shell("pkg-config --modversion oplearn").strip()


def test_the_guides_program_runs(run_fortran):
    page = (ROOT / "docs/fortran.md").read_text()
    training, = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)
    subprocess.run([sys.executable, "-Bc", training], check=True)
    program, = re.findall(r"^```fortran\n(program .*?)^```", page, re.M | re.S)
    assert run_fortran(program) in re.findall(r"^```text\n(.*?)^```", page, re.M | re.S)


def solved_at_4_3():
    """What the examples' solver gives."""
    i, j = np.ogrid[1:32, 1:22]
    u = np.sin(21.0 * (i * i + 3 * j ** 3 + i * j))
    for _ in range(200):
        u = u + 0.3 * (np.roll(u, 1, 0) - u) + 0.1 * (np.roll(u, 1, 1) - 2 * u + np.roll(u, -1, 1))
    return u[3, 2]


def test_cmake_builds_the_solvers(installed):
    shell(f"cmake -S {installed}/share/doc/oplearn/examples -B build -DCMAKE_PREFIX_PATH={installed};"
          "cmake --build build")
    for program in ["solver_loop_c", "solver_loop_fortran"]:
        value, error = (float(line.split()[-1]) for line in shell(f"build/{program}", LD_LIBRARY_PATH="").splitlines())
        assert value == pytest.approx(solved_at_4_3(), abs=1e-11) and error < 1e-13


def project(language, *lines):
    pathlib.Path("CMakeLists.txt").write_text(
        "\n".join(["cmake_minimum_required(VERSION 3.13)", f"project(user LANGUAGES {language})", *lines, ""]))


@pytest.mark.parametrize("language, libdir, name, source", [
    ("C", "lib64", "use.c", "#include <oplearn.h>\nint main(void) { return opl_type_size(OPL_INT16) != 2; }"),
    ("CXX", "lib/a-linux-gnu", "use.cc", "#include <oplearn.h>\nint main() { return opl_type_size(OPL_BOOL) != 1; }"),
    ("Fortran", "lib", "use.f90", "use oplearn\nif (opl_type_size(OPL_INT16) /= 2) error stop\nend")],
    ids=["C", "CXX", "Fortran"])
def test_a_moved_tree_serves_a_project_in_one_language(language, libdir, name, source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make("install", tmp_path / "stage", f"LIBDIR=/opt/oplearn/{libdir}")
    shutil.copytree("stage/opt/oplearn", "moved here", symlinks=True)
    make("uninstall", tmp_path / "stage", f"LIBDIR=/opt/oplearn/{libdir}")
    assert [path for path in pathlib.Path("stage").rglob("*") if not path.is_dir()] == []
    pathlib.Path(name).write_text(source + "\n")
    pathlib.Path("first").mkdir()
    pathlib.Path("first/CMakeLists.txt").write_text("find_package(oplearn REQUIRED)\n")
    project(language, "add_subdirectory(first)", *2 * ["find_package(oplearn REQUIRED)"], f"add_executable(use {name})",
            f"target_link_libraries(use oplearn::{'fortran' if language == 'Fortran' else 'oplearn'})",
            'message(STATUS "source: ${oplearn_FORTRAN_SOURCE}")')
    output = shell(f"cmake -Werror=dev -B build -Doplearn_DIR='{tmp_path}/moved here/{libdir}/cmake/oplearn';"
                   "cmake --build build; build/use; ldd build/use")
    assert f"source: {tmp_path}/moved here/include/oplearn.f90" in output
    assert f"{tmp_path}/moved here/{libdir}/liboplearn.so.0" in output


def test_cmake_accepts_this_version_for_earlier_ones_only(installed):
    version = shell("pkg-config --modversion oplearn").strip()
    expected = {"0.0.1": 1, f"{version} EXACT": 1, "0.0.1 EXACT": 0, "99": 0, f"0...{version}": 1, f"0...<{version}": 0,
                "0...0.0.1": 0}
    project("NONE", *(f'find_package(oplearn {asked} QUIET)\nmessage(STATUS "found ${{oplearn_FOUND}}")'
                      for asked in expected))
    found = re.findall(r"found (\d)", shell(f"cmake -B build -DCMAKE_PREFIX_PATH={installed}"))
    assert dict(zip(expected, map(int, found))) == expected
