"""Where the error is, against NumPy: by channel and sample, in the report, the file and the library's arrays."""
import csv
import ctypes
import json
import os
import subprocess
import warnings

import numpy as np
import pytest
import scipy.fft
import scipy.io

import oplearn as opl
from oplearn import _evaluate, _keywords, _library, _options, _sources, _views

RNG = np.random.default_rng(5)
X = RNG.standard_normal((21, 3, 6, 8))
Y = np.roll(X, 1, axis=2) * [[[1]], [[3]], [[2]]] + RNG.uniform(0.2, 1, (21, 1, 1, 1)) * X ** 2
DATA = "m.npz", "d.npz:x", "d.npz:y"


def saved(x, y=None, **options):
    np.savez("d.npz", x=x, y=x if y is None else y)
    model = opl.fit(x, y, **options)
    model.save("m.npz")
    return model


def errors_of(predicted, truth, axes):
    mse = np.nanmean((predicted - truth) ** 2, axis=axes)
    return np.sqrt(mse / np.nanmean(truth ** 2, axis=axes)), mse


def examples_of(model, x, y, parameters=None, **options):
    """The report, and a function that gives an array."""
    request = _evaluate._Request(ctypes.sizeof(_evaluate._Request), examples=1)
    chosen = _options.options_of(options, _keywords.DataKeywords, parameters=parameters)
    handle = _library.Handle("evaluation", "evaluation_create", model._handle, *_sources.sources_of(x, y, options),
                             request, chosen)

    def array(name):
        view = _views.View()
        _library.call("evaluation_array", handle, name.encode(), view)
        return _views.array_of(view, handle)
    return _library.call_for_json("evaluation_describe", handle), array


def with_gaps(values):
    values = values.copy()
    values[:, 0, :2, 3] = values[:, 1, 4] = np.nan
    return values


@pytest.mark.parametrize("y, options", [
    (Y, {}), (Y.astype("f4"), {"basis": "cosine", "modes": 2}), (with_gaps(Y), {"basis": "pca", "modes": 5})])
def test_channels_and_samples_are_what_numpy_finds(oplearn, y, options):
    x = X.astype(y.dtype)
    model = saved(x, y, layout="ncxy", **options)
    (relative, mse), by_channel = (errors_of(model.predict(x), y, axes) for axes in [(1, 2, 3), (2, 3)])
    report = oplearn.json("eval", *DATA, "--per-sample", "e.npy")
    assert report == model.evaluate(x, y) and report["worst"] == list(np.argsort(-relative)[:5])
    assert report["relative_l2"] == pytest.approx(relative.mean()) and report["mse"] == pytest.approx(mse.mean())
    for key, expected in zip(["relative_l2", "mse"], by_channel):
        assert [channel[key] for channel in report["channels"]] == pytest.approx(expected.mean(axis=0))
    assert np.allclose(np.load("e.npy"), np.column_stack([np.arange(21), relative, mse, *by_channel]))
    lines = [line.split() for line in oplearn("eval", *DATA).splitlines()]
    assert [line[0] for line in lines[:4]] == ["samples", "relative_l2", "relative_mse", "mse"]
    assert ["channel", "2", *(f"{report['channels'][2][key]:.6g}" for key in ("relative_l2", "mse"))] in lines
    assert [int(line[1]) for line in lines if line[:1] == ["sample"]] == report["worst"]


def test_each_format_gets_the_same_columns(oplearn):
    x, y = X.reshape(3, 7, 3, 48), Y.reshape(3, 7, 3, 48)
    columns = saved(x, y, layout="nncx", modes=3).evaluate(x, y, per_sample=True)["per_sample"]
    assert list(columns) == "sample index_0 index_1 relative_l2 mse channel_relative_l2 channel_mse".split()
    assert np.array_equal([columns["index_0"], columns["index_1"]], np.divmod(columns["sample"], 7))
    for name in "e.csv", "e.npz", "e.mat":
        text = oplearn("eval", *DATA, "--per-sample", name)
    worst = columns["relative_l2"].argmax()
    assert f"sample {worst} at ({worst // 7}, {worst % 7})" in text and np.load("e.npz")["sample"].dtype == np.int64
    for file in np.load("e.npz"), scipy.io.loadmat("e.mat", squeeze_me=True):
        assert all(np.array_equal(file[name], values) for name, values in columns.items())
    table = np.genfromtxt("e.csv", delimiter=",", names=True)
    assert np.array_equal(table.tolist(), np.column_stack(list(columns.values())))
    assert np.array_equal(table["channel_mse_1"], columns["channel_mse"][:, 1])


def test_a_window_is_named_by_its_trajectory_and_step(oplearn):
    u = np.stack([np.roll(X[:5, 0, 0], step, axis=1) for step in range(9)], axis=1) + 0.01 * RNG.random((5, 9, 8))
    model = saved(u, layout="nsx", history=2, ridge=1e-3)
    u[3, 8] *= -1
    np.save("u.npy", u.transpose(1, 2, 0))
    text = oplearn("eval", "m.npz", "u.npy", "--layout", "sxn", "--steps", 3, "--per-sample", "e.npz")
    assert "\nstep 3 " in text and text.split("MSE\n")[1].startswith("trajectory 3, step 8 ")
    assert model.evaluate(u)["worst"][0] == 3 * (9 - 2) + 8 - 2
    file = np.load("e.npz")
    predicted = model.predict(np.stack([u[i, t - 2:t] for i, t in zip(file["trajectory"], file["step"])]))
    assert np.allclose(file["mse"], errors_of(predicted, u[file["trajectory"], file["step"]], 1)[1])


def test_a_hidden_channel_is_warned_of(oplearn):
    y = np.stack([1e5 * X[:, 0], X[:, 1] ** 2], axis=1)
    model = saved(X, y, layout="ncxy", modes=(3, 4))
    done = oplearn.run("eval", *DATA, "--json")
    assert json.loads(done.stdout)["relative_l2"] < 1e-4 and "channel 1 has a relative error of 0.9" in done.stderr
    with pytest.warns(UserWarning, match="channel 1"):
        model.evaluate(X, y)
    assert oplearn.run("eval", *DATA, "--quiet").stderr == ""


def test_rounding_and_a_number_near_zero_are_not_warned_of():
    x = RNG.standard_normal((50, 2))
    y = x + 0.01 * RNG.standard_normal(x.shape)
    x[0, 1], y[0, 1] = 0.01, 1e-9
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert opl.fit(x, y, layout="nc").evaluate(x, y)["channels"][1]["relative_l2"] > 100
        y = x * [1e6, 1] + [0, 1e-8] * y
        errors = opl.fit(x, y, layout="nc").evaluate(x, y)
        assert errors["channels"][1]["relative_l2"] > 100 * errors["relative_l2"]


def test_a_wide_table_prints_its_worst_columns(oplearn):
    x = RNG.random((30, 2))
    saved(x, 2 + np.sin(x @ RNG.uniform(0, 5, (2, 300))), layout="nc", bias=True)
    text, channels = oplearn("eval", *DATA), oplearn.json("eval", *DATA)["channels"]
    shown = [int(line.split()[1]) for line in text.splitlines() if line.startswith("channel ")]
    assert shown == list(np.argsort([-channel["relative_l2"] for channel in channels])[:5])
    assert len(channels) == 300 and "worst 5 of 300" in text


def test_zero_truths_are_ranked_only_if_there_are_no_others(oplearn):
    model, y = opl.fit(X, Y, layout="ncxy"), Y.copy()
    y[2:] = y[:, 1] = 0
    errors = model.evaluate(X, y, per_sample=True)
    assert sorted(errors["worst"]) == [0, 1] and np.isnan(errors["per_sample"]["relative_l2"][2:]).all()
    assert errors["channels"][1]["relative_l2"] is None
    errors = model.evaluate(X, 0 * y)
    assert np.isnan(errors["relative_l2"]) and errors["worst"][0] == (model.predict(X) ** 2).sum((1, 2, 3)).argmax()


def test_channels_have_the_names_of_their_variables(oplearn):
    names = ["u", 'a "v"']
    with scipy.io.netcdf_file("d.nc", "w") as file:
        for name, extent in ("time", 21), ("x", 8):
            file.createDimension(name, extent)
        for name, values in zip(["f", *names], [X[:, 0, 0], Y[:, 0, 0], Y[:, 1, 0]]):
            file.createVariable(name, "d", ("time", "x"))[:] = values
    if "build lacks" in subprocess.run([oplearn.path, "info", "d.nc"], capture_output=True, text=True).stderr:
        pytest.skip("built without NetCDF")
    data = "d.nc:f", "d.nc:" + ",".join(names)
    oplearn("fit", *data, "--output-layout", "ncx", "-o", "m.npz")
    report = oplearn.json("eval", "m.npz", *data, "--per-sample", "e.csv")
    assert [channel["name"] for channel in report["channels"]] == names
    assert report == opl.load("m.npz").evaluate(X[:, 0, 0], Y[:, :2, 0])
    with open("e.csv", newline="") as file:
        assert next(csv.reader(file))[-2:] == [f"channel_mse_{name}" for name in names]


def test_no_result_overwrites_an_input_or_the_other(oplearn, tmp_path):
    saved(X, Y, layout="ncxy")
    os.symlink("d.npz", "data.svg")
    os.symlink("e.csv", "table.svg")
    before = {name: (tmp_path / name).read_bytes() for name in ("d.npz", "m.npz")}
    for flags in ["--per-sample", "d.npz"], ["--per-sample", "m.npz"], ["--plot", "data.svg"]:
        assert "also an input" in oplearn.error("eval", *DATA, *flags)
    for _ in "dangling", "there":
        assert "are one file" in oplearn.error("eval", *DATA, "--per-sample", "e.csv", "--plot", "table.svg")
    done = oplearn.run("eval", *DATA, "--per-sample", "e.png", "--plot", "e.png", code=2)
    assert ".csv" in done.stderr and done.stdout == ""
    assert all((tmp_path / name).read_bytes() == before[name] for name in before)
    assert (tmp_path / "e.csv").read_text().startswith("sample,relative_l2,mse,")


def test_the_examples_are_the_median_and_the_worst():
    y, rows = with_gaps(Y), RNG.random((21, 2))
    model = opl.fit(X, y, layout="ncxy", basis="pca", modes=5, parameters=rows)
    predicted = model.predict(X, parameters=rows)
    report, array = examples_of(model, X, y, parameters=rows)
    order = np.argsort(errors_of(predicted, y, (1, 2, 3))[0])
    assert report["examples"]["channel"] == errors_of(predicted, y, (2, 3))[0].mean(axis=0).argmax()
    for which, sample in ("median", order[10]), ("worst", order[-1]):
        assert report["examples"][which] == sample
        for what, values in ("input", X), ("truth", y), ("prediction", predicted), ("parameters", rows):
            assert np.allclose(array(f"{which}_{what}"), values[sample], equal_nan=True)
    assert np.allclose(array("rms_error"), np.sqrt(np.mean((predicted - y) ** 2, axis=0)), equal_nan=True)
    assert np.isfinite(array("error_spectrum")).all() and np.allclose(array("output_axis_1"), np.arange(8) / 8)
    with pytest.raises(opl.ArgumentError, match="no array 'truths'"):
        array("truths")


@pytest.mark.parametrize("across", [8, 9, 200])
def test_spectra_take_waves_on_a_periodic_axis_and_cosines_on_another(across):
    x = RNG.standard_normal((40, 2, across, 12))
    y = x ** 2 + 10 * np.arange(12)
    model = opl.fit(x, y, layout="ncxy", modes=2)
    _, array = examples_of(model, x, y)
    shells = np.maximum(abs(np.fft.fftfreq(across, 1 / across)).round()[:, None], (np.arange(12) + 1) // 2)
    for name, fields in ("truth_spectrum", y), ("error_spectrum", model.predict(x) - y):
        modes = np.fft.fft(scipy.fft.dct(fields, norm="ortho"), axis=2, norm="ortho")
        power = np.mean(abs(modes) ** 2, axis=0) / shells.size
        assert np.allclose(array(name).T, [power[:, shells == m].sum(axis=1) for m in range(int(shells.max()) + 1)])


@pytest.mark.parametrize("points", ["closed", "centered"])
def test_a_spectrum_adds_up_to_the_mean_square(points):
    x = RNG.standard_normal((40, 16))
    given = np.c_[x, x[:, 0]] if points == "closed" else x
    _, array = examples_of(opl.fit(given, given, points=points), given, given)
    assert array("truth_spectrum").sum() == pytest.approx(np.mean(x ** 2))


def test_a_table_keeps_evenly_spaced_rows():
    x = RNG.random((1025, 2))
    model = opl.fit(x, x ** 2, layout="nc")
    _, array = examples_of(model, x, x ** 2)
    assert np.array_equal(array("truths"), x[::3] ** 2) and np.allclose(array("predictions"), model.predict(x[::3]))
