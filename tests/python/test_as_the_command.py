"""Python gives what the command gives: from data names, into files, and with the same warnings."""
import pathlib
import subprocess
import sys
import warnings

import h5py
import numpy as np
import pytest
import scipy.io

import oplearn as opl

RANDOM = np.random.default_rng(19)
X = RANDOM.standard_normal((40, 8, 6))
Y = np.roll(X, 2, axis=1) + 0.01 * RANDOM.standard_normal(X.shape)
NU = RANDOM.uniform(1, 2, 40)


def same_bytes(first, second):
    return pathlib.Path(first).read_bytes() == pathlib.Path(second).read_bytes()


@pytest.fixture
def files(oplearn):
    np.savez("d.npz", x=X, y=Y, nu=NU)
    opl.fit(X[:20], Y[:20]).calibrate(X[20:], Y[20:]).save("m.npz")
    return oplearn


def test_read_takes_the_commands_names(files):
    with h5py.File("d.h5", "w") as file:
        file["a/u"] = X.astype(">f4")
    scipy.io.savemat("d.mat", {"u": X})
    for part in range(2):
        np.save(f"part{part}.npy", np.asfortranarray(X[20 * part:20 * part + 20]))
    np.savez("odd.npz", none=np.empty((0, 3)), one=np.int16(7), flags=X > 0)
    for name, expected in {
        "d.npz:y[5:30:2, ::-1, 3]": Y[5:30:2, ::-1, 3], "d.h5:a/u": X.astype(np.float32), "d.mat": X, "part*.npy": X,
        pathlib.Path("part1.npy"): X[20:], "d.npz:x,y": np.stack([X, Y], -1), "odd.npz:none": np.empty((0, 3)),
        "odd.npz:one": np.array(7, np.int16), "odd.npz:flags": X > 0,
    }.items():
        values = opl.read(name)
        assert type(values) is np.ndarray and values.flags.writeable and values.dtype == expected.dtype
        np.testing.assert_array_equal(values, expected, strict=True)
    np.testing.assert_array_equal(opl.read("d.npz:x,y", layout="ncxy"), np.stack([X, Y], 1))


@pytest.mark.parametrize("name, kind, words", [
    ("absent.npy", OSError, "absent.npy"), ("d.npz:z", opl.Error, "holds x .* y .* nu"),
    ("d.npz\0:x", ValueError, "NUL")])
def test_a_bad_name_is_named(files, name, kind, words):
    for call in opl.read, lambda name: opl.fit(name, Y), opl.load("m.npz").predict:
        with pytest.raises(kind, match=words):
            call(name)


def test_every_call_takes_names(files):
    names = "d.npz:x", "d.npz:y"
    files("fit", *names, "--map", "kernel", "--parameters", "d.npz:nu", "-o", "command.npz")
    model = opl.fit(*names, map="kernel", parameters="d.npz:nu")
    model.save("python.npz")
    assert same_bytes("python.npz", "command.npz")
    by_name, by_value = {"parameters": "d.npz:nu"}, {"parameters": NU}
    np.testing.assert_array_equal(model.predict("d.npz:x", **by_name), model.predict(X, **by_value))
    assert model.evaluate("d.npz:x", Y, **by_name) == model.evaluate(X, Y, **by_value)
    assert model.check(*names, **by_name) == model.check(X, Y, **by_value)
    for found, expected in zip(model.gradient(*names, **by_name), model.gradient(X, Y, **by_value)):
        np.testing.assert_array_equal(found, expected)
    assert opl.diagnose(*names, modes=2) == opl.diagnose(X, Y, modes=2)
    assert opl.fit(X[:20], Y[:20]).calibrate("d.npz:x[20:]", "d.npz:y[20:]").settings == opl.info("m.npz")
    accumulator = opl.Accumulator()
    accumulator.add(*names)
    np.testing.assert_allclose(accumulator.solve().multiplier, opl.fit(X, Y).multiplier, rtol=1e-13)
    for found, expected in zip(opl.transform("d.npz:x", 2, backend="ref"), opl.transform(X, 2, backend="ref")):
        np.testing.assert_array_equal(found, expected)


def test_names_are_joined_as_the_models_layout_says(files):
    both = np.stack([X, Y], 1)
    model = opl.fit("d.npz:x,y", "d.npz:y,x", layout="ncxy", ridge=1e-6)
    np.testing.assert_array_equal(model.predict("d.npz:x,y"), model.predict(both))
    assert model.evaluate("d.npz:x,y", "d.npz:y,x")["mse"] == model.evaluate(both, both[:, ::-1])["mse"]


def test_coordinates_may_be_names(files):
    at = np.linspace(0, 1, 6) ** 2
    np.savetxt("at.csv", at)
    by_name, by_value = (opl.fit(X, Y, basis="grid", coordinates=[None, given]) for given in ("at.csv", at))
    assert by_name.settings == by_value.settings
    with pytest.raises(opl.ArgumentError, match="at.csv is also an input"):
        by_name.predict(X, coordinates=[None, "at.csv"], output="at.csv")


def test_samples_on_the_last_axis_roll_out(files):
    model = opl.fit(X, Y)
    np.save("last.npy", np.moveaxis(X, 0, -1))
    np.testing.assert_allclose(model.predict("last.npy", layout="xyn", steps=3),
                               model.predict(X, steps=3).transpose(2, 3, 0, 1), atol=1e-12)


def test_it_writes_the_commands_files(files):
    model = opl.load("m.npz")
    files("predict", "m.npz", "d.npz:x", "--grid", "9x9", "-o", "a.npy", "--spread", "b.npy")
    assert model.predict("d.npz:x", grid=9, output="A.npy", spread=pathlib.Path("B.npy")) is None
    files("eval", "m.npz", "d.npz:x", "d.npz:y", "--per-sample", "c.csv")
    assert "per_sample" not in model.evaluate(X, Y, per_sample="C.csv")
    files("transform", "d.npz:x", "--modes", 2, "--backend", "ref", "-o", "d2.npz")
    opl.transform(X, 2, backend="ref", output="D2.npz")
    files("generate", "burgers", "--samples", 3, "--grid", 16, "--solver-grid", 256, "--time", 0.1, "--seed", 4,
          "-o", "e.npz")
    settings = {"solver_grid": np.int64(256), "time": 0.1, "seed": 4}
    opl.generate("burgers", 3, 16, output="E.npz", **settings)
    for name in "a.npy", "b.npy", "c.csv", "d2.npz", "e.npz":
        assert same_bytes(name, name.capitalize()), name
    np.testing.assert_array_equal(opl.generate("burgers", 3, 16, **settings), [np.load("e.npz")[k] for k in "xy"])


@pytest.mark.parametrize("call, words", [
    (lambda model: model.predict("d.npz:x", output="d.npz"), "also an input"),
    (lambda model: model.predict("d.npz:x", output="d.npz", spread="s.npy"), "also an input"),
    (lambda model: model.predict(X, output="p.npy", spread="./p.npy"), "different names"),
    (lambda model: model.predict(X, output="p.npy", spread=True), "another as spread"),
    (lambda model: model.predict(X, spread="s.npy"), "a file as output"),
    (lambda model: model.predict(X, output="p.txt2", spread="s.npy"), "p.txt2"),
    (lambda model: model.predict(X, output="absent/p.npy", spread="s.npy"), "cannot write in the folder"),
    (lambda model: model.evaluate(X, "d.npz:y", per_sample="d.npz"), "also an input"),
    (lambda model: opl.transform("d.npz:x", output="d.npz"), "also an input"),
    (lambda model: opl.generate("heat", 2, 8, time=np.nan, output="d.npz"), "time cannot be nan"),
    (lambda model: opl.generate("heat", 0, 8), "samples cannot be 0"),
    (lambda model: opl.generate("heat", 2, 8, viscosity=1), "viscosity"),
    (lambda model: opl.bound(axes=1.5), "positive whole number"),
    (lambda model: opl.experiment("statistics"), "choose from all, .*statistical"),
])
def test_a_refused_call_writes_nothing(files, call, words):
    before = {path: path.read_bytes() for path in pathlib.Path().iterdir()}
    with pytest.raises(opl.Error, match=words):
        call(opl.load("m.npz"))
    assert {path: path.read_bytes() for path in pathlib.Path().iterdir()} == before


def test_info_and_bound_give_the_commands_json(files):
    files("fit", "d.npz:x", "d.npz:y", "--partial", "-o", "part.npz")
    for name in "d.npz", "d.npz:x[:3]", "m.npz", "part.npz":
        assert opl.info(name) == files.json("info", name)
    flags = "--axes 2 --norm 1 --bound 2 --risk 0.1".split()
    assert opl.bound(axes=2, norm=1, bound=2, risk=0.1) == files.json("bound", *flags)
    assert opl.bound("d.npz:x[:, :6]", Y[:, :6], modes=2) == files.json("bound", "d.npz:x[:, :6]", "d.npz:y[:, :6]",
                                                                        "--modes", 2)


def test_an_experiment_gives_the_commands_curves_and_tables(oplearn):
    expected = oplearn.json("experiment", "truncation", "--quick", "-o", "command")["curves"]
    assert opl.experiment("truncation", quick=True, output="python/figures")["curves"] == expected
    tables = list(pathlib.Path("command").glob("*.csv"))
    assert tables and all(same_bytes(table, f"python/figures/{table.name}") for table in tables)
    assert all("</svg>" in pathlib.Path(f"python/figures/{table.stem}.svg").read_text() for table in tables)


def test_named_files_stream(oplearn):
    np.lib.format.open_memmap("big.npy", "w+", np.float32, (2000, 128, 128))[::100] = RANDOM.standard_normal((128, 128))
    script = """if 1:
        import oplearn, re
        peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
        before = peak()
        oplearn.fit("big.npy", "big.npy", modes=4, threads=1).predict("big.npy", output="out.npy", threads=1)
        print(peak() - before)"""
    grown = int(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert grown < pathlib.Path("big.npy").stat().st_size / 4 < pathlib.Path("out.npy").stat().st_size


@pytest.mark.parametrize("words, call, start", [
    ("fit d.npz:x[:1] d.npz:y[:1] -o new.npz", lambda: opl.fit(X[:1], Y[:1]), "each mode has as many unknowns"),
    ("fit d.npz:x d.npz:y --modes 1 -o new.npz", lambda: opl.fit(X, Y, modes=1), "the training error is"),
    ("fit zero.npy d.npz:y -o new.npz", lambda: opl.fit("zero.npy", Y), "every kept mode is missing"),
    ("eval m.npz d.npz:x zero.npy", lambda: opl.load("m.npz").evaluate(X, 0 * Y), "40 of the 40 outputs are zero"),
    ("diagnose d.npz:x d.npz:y --basis pca", lambda: opl.diagnose(X, Y, basis="pca"), "with 8 of 40 samples held"),
    ("bound --axes 1 --norm 9 --bound 9 --samples 2 --grid 4",
     lambda: opl.bound(axes=1, norm=9, bound=9, samples=2, grid=4), ""),
])
def test_the_commands_warnings_are_pythons(files, words, call, start):
    np.save("zero.npy", 0 * X)
    printed = files.run(*words.split()).stderr.replace("oplearn: warning: ", "").splitlines()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    assert [str(warning.message)[:20] for warning in caught] == [line[:20] for line in printed]
    assert any(line.startswith(start) for line in printed)
    assert all((warning.category, warning.filename) == (opl.DataWarning, __file__) for warning in caught)


def test_training_starts_from_a_model_as_from_its_file(oplearn):
    quick = {"map": "fno", "epochs": 1, "modes": 2, "width": 4, "depth": 1}
    first = opl.fit(X, Y, **quick)
    first.save("first.npz")
    assert opl.fit(X, Y, start_from=first, **quick).settings == opl.fit(X, Y, start_from="first.npz", **quick).settings
