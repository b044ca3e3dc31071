"""Missing points with the coded models."""
import json

import numpy as np
import pytest

import oplearn as opl

RANDOM = np.random.default_rng(13)
WEIGHTS = RANDOM.standard_normal((60, 3))


def land(points, centre=0.3):
    x, y = np.meshgrid(*2 * [np.arange(points) / points], indexing="ij")
    return np.hypot(x - centre, y - 0.4) < 0.22


def smooth(points, centre=0.3):
    """Fields far from zero, which a gap that was taken for zeros would spoil."""
    x, y = 2 * np.pi * np.array(np.meshgrid(*2 * [np.arange(points) / points], indexing="ij"))
    fields = 300 + np.tensordot(WEIGHTS, [np.sin(x), np.cos(y), np.sin(x + y)], 1)
    return np.where(land(points, centre), np.nan, fields)


SEA, OTHER_SEA = ~land(6), ~land(6, 0.6)
X, Y = (np.where(sea, 5 + RANDOM.standard_normal((60, 6, 6)), np.nan) for sea in (SEA, OTHER_SEA))


@pytest.mark.parametrize("backend", ["fast", "ref"])
@pytest.mark.parametrize("samples, modes", [(50, None), (50, 4), (20, 4)])
def test_the_fit_is_that_of_the_other_points(samples, modes, backend):
    x, y = X[:, SEA], Y[:, OTHER_SEA]
    x_mean, y_mean = x[:samples].mean(0), y[:samples].mean(0)
    u, v = (np.linalg.svd(a[:samples] - a[:samples].mean(0))[2][:modes] for a in (x, y))
    matrix = np.linalg.lstsq((x[:samples] - x_mean) @ u.T, (y[:samples] - y_mean) @ v.T, rcond=None)[0]
    expected = np.full(Y.shape, np.nan)
    expected[:, OTHER_SEA] = y_mean + (x - x_mean) @ u.T @ matrix @ v
    model = opl.fit(X[:samples], Y[:samples], basis="pca" if modes else "grid", modes=modes, bias=True, backend=backend)
    np.testing.assert_allclose(model.predict(X, backend=backend), expected, atol=1e-9)
    assert model.evaluate(X, Y)["mse"] == pytest.approx(np.nanmean((expected - Y) ** 2))
    assert model.check(X[:samples], Y[:samples])["passed"] and model.settings["format_version"] == 2


def test_the_default_says_that_it_is_not_the_multiplier():
    whole = np.nan_to_num(X) + 1
    for x, y in (X, whole), (whole, X):
        with pytest.warns(UserWarning, match="lacks . of its 36 values in every sample .* the linear map"):
            model = opl.fit(np.tile(x, (2, 1, 1)), np.tile(y, (2, 1, 1)))
        np.testing.assert_allclose(model.predict(x), y, atol=1e-9)


def test_their_code_entries_are_zero():
    model = opl.fit(X, Y, basis="grid", map="mlp", width=4, epochs=1)
    for side, sea in ("input", SEA), ("output", OTHER_SEA):
        np.testing.assert_array_equal(model.array(f"network_{side}_mean") != 0, sea.ravel())


@pytest.mark.parametrize("options", [{"map": "mlp", "width": 8, "epochs": 2}, {"basis": "grid", "ridge": 0.1},
                                     {"map": "multi-index", "basis": "grid", "width": 4, "epochs": 1},
                                     {"basis": "pca", "uncentered": True}, {"basis": "pca", "train_grid": 3}])
def test_each_channel_has_its_own(tmp_path, options):
    x, y = np.stack([X, 1e3 * Y], axis=1), np.stack([np.nan_to_num(Y), X], axis=1)
    opl.fit(x, y, layout="ncxy", parameters=WEIGHTS, **options).save(tmp_path / "m.npz")
    model = opl.load(tmp_path / "m.npz")
    np.testing.assert_array_equal(np.isfinite(model.predict(x, parameters=WEIGHTS)), np.isfinite(y))
    assert model.check(x, y, parameters=WEIGHTS)["passed"]


def test_a_mesh_may_have_them_but_a_table_may_not():
    y = Y.reshape(60, 36)
    expected = opl.fit(WEIGHTS, Y[:, OTHER_SEA], layout="nc", output_layout="np").predict(WEIGHTS)
    predicted = opl.fit(WEIGHTS, y, layout="nc", output_layout="np").predict(WEIGHTS).reshape(Y.shape)
    np.testing.assert_allclose(predicted[:, OTHER_SEA], expected, atol=1e-12)
    assert np.isnan(predicted[:, ~OTHER_SEA]).all()
    for x, y in (WEIGHTS, y), (y, WEIGHTS):
        with pytest.raises(opl.DataError, match="sample 0 .* NaN"):
            opl.fit(x, y, layout="nc")


def test_fields_that_never_vary_pass_the_check():
    y = np.broadcast_to(np.roll(Y[0], (-3, -2), (0, 1)), Y.shape)
    assert np.isnan(y[0, 0, 0]) and opl.fit(X, y, basis="pca").check(X, y)["passed"]


@pytest.mark.parametrize("basis", ["pca", "grid"])
def test_other_grids_are_interpolated_from_the_other_points(basis):
    model = opl.fit(smooth(16), smooth(16), basis=basis, bias=True, ridge=1e-3)
    for points in 12, 40:
        for predicted in model.predict(smooth(16), grid=points), model.predict(smooth(points)):
            assert np.sqrt(np.nanmean((predicted - smooth(points)) ** 2)) < 0.1
            assert abs(np.isnan(predicted).mean() - land(16).mean()) < 0.03
        np.testing.assert_allclose(model.predict(smooth(points), backend="ref"), model.predict(smooth(points)))


def test_gaps_are_filled_from_their_edge_inwards():
    y = np.where([0, 0, 0, 1, 1, 1, 0, 0, 0], np.nan, RANDOM.standard_normal((60, 9)))
    filled = y.copy()
    filled[:, 3:6] = np.column_stack([y[:, 2], (y[:, 2] + y[:, 6]) / 2, y[:, 6]])
    gapped, whole = (opl.fit(WEIGHTS, a, layout="nc", output_layout="nx", basis="grid").predict(WEIGHTS, grid=36)
                     for a in (y, filled))
    np.testing.assert_allclose(gapped, np.where((np.arange(36) > 10) & (np.arange(36) < 23), np.nan, whole), atol=1e-12)


def test_a_training_grid_may_pass_over_every_gap():
    x = np.where(np.arange(6) == 3, np.nan, np.nan_to_num(X))
    predicted = opl.fit(x, x, basis="grid", train_grid=3).predict(x)
    np.testing.assert_array_equal(np.isnan(predicted), np.isnan(x))
    np.testing.assert_allclose(predicted[:, ::2, ::2], x[:, ::2, ::2], atol=1e-10)


def test_a_model_keeps_the_coordinates_of_its_mask(tmp_path):
    at = np.linspace(0, 1, 12) ** 2
    x = np.where(at < 0.25, np.nan, RANDOM.standard_normal((30, 12)))
    model = opl.fit(x, 2 * x, basis="grid", coordinates=at)
    np.testing.assert_allclose(model.predict(x), 2 * x, atol=1e-12)
    np.testing.assert_allclose(model.predict(x, steps=2)[:, 1], 4 * x, atol=1e-12)
    assert model.check(x, 2 * x)["passed"]
    model.save(tmp_path / "m.npz")
    for side in "input", "output":
        np.testing.assert_allclose(np.load(tmp_path / "m.npz")[f"{side}_missing_coordinates_1"], at)


@pytest.mark.parametrize("history", [1, 2])
def test_rollouts(history):
    runs = X[:, None] * 0.5 ** np.arange(5)[:, None, None]
    model = opl.fit(runs[:50], layout="nsxy", history=history, basis="grid")
    np.testing.assert_allclose(model.predict(runs[50:, :history], steps=3), runs[50:, history:history + 3], atol=1e-10)
    assert max(model.evaluate(runs[50:], steps=3)["steps"]) < 1e-10


def test_later_data_is_held_to_the_mask():
    model = opl.fit(X, Y, basis="pca")
    with pytest.raises(opl.DataError, match="the training data lacked"):
        model.predict(np.nan_to_num(X))
    with pytest.raises(opl.DataError, match="the output array: .* the training data had"):
        model.check(X, X)


def test_symmetries_must_keep_the_region():
    x = np.where(np.isin(np.arange(6), (0, 5)), np.nan, np.nan_to_num(X))
    model = opl.fit(x[:4], 2 * x[:4], basis="grid", points=("periodic", "centered"), augment=("shift", "flip"))
    np.testing.assert_allclose(model.predict(x), 2 * x, atol=1e-9)
    for symmetry in "shift", "flip", "transpose":
        with pytest.raises(opl.DataError, match="would move the points that the inputs lack"):
            opl.fit(x, x, basis="grid", augment=symmetry)


def test_diagnose_measures_the_other_points():
    report = opl.diagnose(X, Y, basis="pca", modes=3)
    alone = opl.diagnose(X[:, SEA], Y[:, OTHER_SEA], basis="pca", modes=3)
    for name in "expected_mse", "output_projection", "input_projection", "output_mean_square", "input_unresolved":
        assert report[name] == pytest.approx(alone[name])


@pytest.mark.parametrize("options, words", [
    ({"basis": "legendre"}, "the legendre basis needs them all; give basis pca or grid"),
    ({"map": "mlp", "modes": 2}, "the fourier basis needs them all"),
    ({"basis": "pca", "output_basis": ("grid", "sine")}, "the sine basis needs them all; give output_basis"),
    ({"basis": "sine"}, "map diagonal cannot leave out; .* map linear, mlp, multi-index.* or fno"),
])
def test_a_series_names_the_way_out(options, words):
    with pytest.raises(opl.DataError, match=f"array lacks .* values in every sample .*{words}"):
        opl.fit(X, Y, **options)


def test_a_damaged_file_is_refused(oplearn):
    opl.fit(X, Y, basis="grid").save("m.npz")
    stored = dict(np.load("m.npz"))
    for changes in {"basis": ["cosine"] * 2, "modes": [5, 5]}, {"missing": 0}:
        settings = json.loads(stored["settings"].item())
        settings["output"] = {key: value for key, value in {**settings["output"], **changes}.items() if value != 0}
        np.savez("m.npz", **{**stored, "settings": np.array(json.dumps(settings).encode())})
        assert "m.npz is damaged" in oplearn.error("info", "m.npz")


def test_sea_surface_temperatures(oplearn, data):
    """OSTIA, from Iris's sample data: British Crown copyright, Open Government Licence."""
    xr = pytest.importorskip("xarray")
    path = data / "ocean" / "ostia_monthly.nc"
    oplearn("fit", f"{path}[:43]", "--layout", "sxy", "--basis", "pca", "--modes", 10, "--bias", "-o", "m.npz")
    assert oplearn.json("eval", "m.npz", f"{path}[42:]")["mse"] == pytest.approx(0.452149, abs=1e-6)
    assert oplearn.json("check", "m.npz", f"{path}[:43]")["passed"]
    oplearn("predict", "m.npz", f"{path}[42:-1]", "--layout", "nxy", "-o", "y.nc")
    truth, predicted = xr.load_dataset(path).surface_temperature[43:], xr.load_dataset("y.nc").surface_temperature
    np.testing.assert_array_equal(np.isnan(predicted.values), np.isnan(truth.values))
