"""Points that every sample lacks, through Python and the command."""
import json
import pathlib
import shutil

import numpy as np
import pytest

import oplearn as opl

RANDOM = np.random.default_rng(6)
QUICK = {"map": "fno", "modes": 2, "width": 8, "depth": 1, "epochs": 2, "threads": 1}
FLAGS = [word for name, value in QUICK.items() for word in (f"--{name}", value)]


def land(points, centre=0.3):
    x, y = np.meshgrid(*2 * [np.arange(points) / points], indexing="ij")
    return np.hypot(x - centre, y - 0.4) < 0.27


def sea(*samples, points=16, centre=0.3):
    return np.where(land(points, centre), np.nan, RANDOM.standard_normal((*samples, points, points)))


X = sea(12)
Y = 2 * X + 1


def assert_lacks(predicted, mask):
    np.testing.assert_array_equal(np.isfinite(predicted), np.broadcast_to(~mask, predicted.shape))
    assert not np.isinf(predicted).any()


def relative_l2(predicted, truth):
    squares = (predicted - truth) ** 2
    return np.mean(np.sqrt(np.nansum(squares, (-2, -1)) / np.nansum(truth ** 2 + 0 * squares, (-2, -1))))


def changed(array, index, value):
    array = array.copy()
    array[index] = value
    return array


@pytest.fixture(scope="module")
def model():
    return opl.fit(X, Y, **QUICK)


def test_it_learns_from_the_other_points():
    x = sea(60)
    fitted = opl.fit(x[:50], 2 * x[:50] + 1, **{**QUICK, "width": 16, "epochs": 40})
    assert relative_l2(fitted.predict(x[50:]), 2 * x[50:] + 1) < 0.15


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_they_are_predicted_as_nan_and_left_out_of_the_errors(model, dtype):
    predicted = model.predict(X.astype(dtype))
    assert_lacks(predicted, land(16))
    assert_lacks(model.predict(X[:1].astype(dtype)), land(16))
    errors, mse = model.evaluate(X.astype(dtype), Y.astype(dtype)), np.nanmean((predicted - Y) ** 2)
    assert [errors["relative_l2"], errors["mse"]] == pytest.approx([relative_l2(predicted, Y), mse], rel=1e-4)
    training = model.settings["training"]
    assert [training["mse"], training["output_mean_square"]] == pytest.approx([mse, np.nanmean(Y ** 2)], rel=1e-4)


def test_masked_arrays_are_the_same(model):
    x, y = (np.ma.masked_array(np.nan_to_num(a, nan=1e20), np.isnan(a)) for a in (X, Y))
    np.testing.assert_array_equal(opl.fit(x, list(y), **QUICK).predict(x), model.predict(X))


def test_each_side_and_channel_has_its_own():
    x = np.stack([X, RANDOM.standard_normal(X.shape)], axis=-1)
    y = np.stack([sea(12, centre=0.7), x[..., 1], X], axis=-1)
    assert_lacks(opl.fit(x, y, layout="nxyc", **QUICK).predict(x), np.isnan(y[0]))
    assert_lacks(opl.fit(x[..., 1], Y, **QUICK).predict(x[..., 1]), land(16))
    assert np.isfinite(opl.fit(X, x[..., 1], **QUICK).predict(X)).all()


def test_another_grid_has_the_same_region(model):
    for points in 8, 40:
        x = sea(3, points=points)
        predicted = model.predict(x)
        assert_lacks(predicted, land(points))
        assert model.evaluate(x, 2 * x)["relative_l2"] == pytest.approx(relative_l2(predicted, 2 * x), rel=1e-4)
        assert_lacks(model.predict(x, grid=16), land(16))
    assert_lacks(model.predict(X, grid=8), land(8))
    fine, truth = model.predict(X, grid=32), sea(12, points=32)
    assert_lacks(fine, land(16).repeat(2, 0).repeat(2, 1))
    assert model.evaluate(X, truth)["relative_l2"] == pytest.approx(relative_l2(fine, truth), rel=1e-4)
    island = changed(sea(3, points=40), np.s_[:, 32:34, 32:34], np.nan)
    assert_lacks(model.predict(island), np.isnan(island[0]))


def test_uneven_axes_say_where_the_region_lies(tmp_path):
    def beyond_a_wall(at):
        return np.where(at < 0.25, np.nan, RANDOM.standard_normal((6, len(at))))

    at = np.linspace(0, 1, 24) ** 2
    x = beyond_a_wall(at)
    opl.fit(x, x, coordinates=at, **QUICK).save(tmp_path / "m.npz")
    fitted = opl.load(tmp_path / "m.npz")
    assert_lacks(fitted.predict(x, coordinates=at), at < 0.25)
    assert_lacks(fitted.predict(x, coordinates=at, grid=10), np.arange(10) < 2.5)
    assert_lacks(fitted.predict(beyond_a_wall(np.arange(40) / 40), points="periodic"), np.arange(40) < 10)
    with pytest.raises(opl.DataError, match="lacks 1 of the values that the training data had"):
        fitted.predict(changed(x, np.s_[:, 12], np.nan), coordinates=at)


@pytest.mark.parametrize("inputs, outputs", [(8, 16), (24, 16)])
def test_the_sides_may_have_different_grids(inputs, outputs):
    x, y = sea(6, points=inputs), sea(6, points=outputs)
    fitted = opl.fit(x, y, **QUICK)
    assert_lacks(fitted.predict(x), land(outputs))
    assert fitted.settings["training"]["mse"] == pytest.approx(np.nanmean((fitted.predict(x) - y) ** 2), rel=1e-4)


@pytest.mark.parametrize("x, words", [
    (changed(X, (4, 15, 15), np.nan), r"sample 4 \(counting from 0\) lacks 1 of the values that the training data had"),
    (changed(X, (4, 5, 6), 0), r"sample 4 \(counting from 0\) has 1 of the values that the training data lacked"),
    (changed(X, (4, 5, 6), np.inf), r"sample 4 \(counting from 0\) holds an infinity"),
    (np.nan_to_num(X), "sample 0 .* that the training data lacked"),
    (changed(sea(12, points=32), (4, 31, 31), np.nan), "sample 4 .* lacks 1 of the values that sample 0"),
    (sea(12, points=32, centre=0.7), "not the region"), (np.nan_to_num(sea(12, points=32)), "not the region"),
])
def test_later_inputs_are_held_to_the_mask(model, x, words):
    for call in model.predict, lambda a: model.predict(a, steps=2), lambda a: model.evaluate(a, Y):
        with pytest.raises(opl.DataError, match=f"the input array: .*{words}"):
            call(x)
    with pytest.raises(opl.DataError, match=f"the output array: .*{words}"):
        model.evaluate(X, x)


@pytest.mark.parametrize("grid", [None, 8])
@pytest.mark.parametrize("y, words", [
    (changed(Y, (9, 15, 15), np.nan), "sample 9 .* lacks 1 of the values that sample 0"),
    (changed(Y, (0, 15, 15), np.nan), "sample 0 .* lacks 1 of the values that sample 1"),
    (changed(Y, (9, 5, 7), 0), "sample 0 .* lacks 1 of the values that sample 9"),
    (changed(Y, 0, np.nan), "sample 0 .* NaN"), (changed(np.nan_to_num(Y), (9, 2, 2), np.nan), "sample 9 .* NaN"),
])
def test_any_other_nan_stops_a_fit(y, words, grid):
    with pytest.raises(opl.DataError, match=f"the output array: {words}"):
        opl.fit(X, y, train_grid=grid, **QUICK)


def test_a_training_grid_keeps_the_whole_mask():
    fitted = opl.fit(X, Y, train_grid=8, **QUICK)
    assert_lacks(fitted.predict(X), land(16))
    mse = np.nanmean((fitted.predict(X[:, ::2, ::2]) - Y[:, ::2, ::2]) ** 2)
    assert fitted.settings["training"]["mse"] == pytest.approx(mse, rel=1e-4)


@pytest.mark.parametrize("grid", [None, 8])
def test_check_holds_the_data_to_the_mask(oplearn, grid):
    opl.fit(X, Y, train_grid=grid, **QUICK).save("m.npz")
    np.savez("d.npz", x=X, y=Y, filled=np.nan_to_num(X))
    assert oplearn.json("check", "m.npz", "d.npz:x", "d.npz:y")["passed"]
    assert "the training data lacked" in oplearn.error("check", "m.npz", "d.npz:filled", "d.npz:y")


@pytest.mark.parametrize("history, points", [(1, 16), (2, 16), (2, 24)])
def test_rollouts(history, points):
    fitted, runs = opl.fit(sea(3, 6), layout="nsxy", history=history, **QUICK), sea(2, 5, points=points)
    states = runs[:, :history]
    for _ in range(3):
        states = np.concatenate([states, fitted.predict(states)[:, None]], axis=1)
    assert_lacks(states, land(points))
    np.testing.assert_allclose(fitted.predict(runs[:, :history], steps=3), states[:, history:], atol=1e-5)
    expected = [relative_l2(states[:, t], runs[:, t]) for t in range(history, history + 3)]
    assert fitted.evaluate(runs, steps=3)["steps"] == pytest.approx(expected, rel=1e-4)


def test_a_rollout_needs_one_mask_on_both_sides():
    for x, y in (X, np.nan_to_num(Y)), (np.nan_to_num(X), Y), (X, sea(12, centre=0.35)):
        with pytest.raises(opl.DataError, match="outputs lack other points than its inputs"):
            opl.fit(x, y, **QUICK).predict(x, steps=2)


@pytest.mark.parametrize("call", [opl.fit, opl.diagnose])
@pytest.mark.parametrize("options", [{"modes": 3}, {"map": "diagonal"}, {"ridge": "auto"}])
def test_other_models_say_which_can_leave_them_out(call, options):
    with pytest.raises(opl.DataError, match="the output array lacks .* in every sample .* map linear, .* or fno"):
        call(np.nan_to_num(X), Y, **options)
    with pytest.raises(opl.DataError, match="sample 4 .* lacks 1 of the values"):
        call(changed(X, (4, 15, 15), np.nan), Y, **options)


def test_filled_netcdf_through_the_command(oplearn, model):
    xr = pytest.importorskip("xarray")
    axes = ("time", "lat", "lon")
    xr.Dataset({"x": (axes, X), "y": (axes, Y)}).to_netcdf("d.nc", encoding={v: {"_FillValue": -999.0} for v in "xy"})
    data = ["d.nc:x", "d.nc:y"]
    assert f"{land(16).sum()} values missing" in oplearn("fit", *data, *FLAGS, "-o", "m.npz")
    np.testing.assert_array_equal(np.load("m.npz")["input_missing"], land(16)[None])
    errors = oplearn.json("eval", "m.npz", *data)
    assert errors["channels"][0].pop("name") == "y" and errors == pytest.approx(model.evaluate(X, Y))
    oplearn("predict", "m.npz", "d.nc:x", "-o", "y.nc")
    written = xr.load_dataset("y.nc").y
    np.testing.assert_allclose(written, model.predict(X), atol=1e-6)
    assert np.isnan(written.encoding["_FillValue"])


@pytest.mark.parametrize("part", [":", ":, 5"])
def test_diagnose_draws_the_other_points(oplearn, part):
    np.savez("d.npz", x=X, y=Y)
    plot = ["--plot", "d.svg"] if shutil.which("gnuplot") else []
    report = oplearn.json("diagnose", f"d.npz:x[{part}]", f"d.npz:y[{part}]", *FLAGS, *plot)
    assert 0 < report["expected_mse"] < 2 * np.nanmean(Y ** 2)
    assert not plot or "Held-out sample" in pathlib.Path("d.svg").read_text()


@pytest.mark.parametrize("damage", [lambda mask: mask[:, 1:], np.logical_not, lambda mask: mask.astype(float)])
def test_a_damaged_mask_is_refused(oplearn, model, damage):
    model.save("m.npz")
    arrays = dict(np.load("m.npz"))
    assert json.loads(arrays["settings"].item())["output"]["missing"] == land(16).sum()
    np.savez("m.npz", **{**arrays, "output_missing": damage(arrays["output_missing"])})
    assert "m.npz is damaged: the output_missing" in oplearn.error("info", "m.npz")
