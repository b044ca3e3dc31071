"""Every kind of model gives the scaled answer in extreme units, or an error that says why not."""
import itertools
import json

import numpy as np
import pytest

import oplearn as library

X, NOISE = np.random.default_rng(0).normal(size=(2, 40, 2, 8))
Y = np.roll(X, 1, -1) + 0.5 * X[:, ::-1] + 0.1 * NOISE + 0.3
TRAIN, TEST = slice(20), slice(20, None)
NETWORK = {"modes": 2, "width": 4, "depth": 1, "epochs": 2}
MODELS = {
    "multiplier": {},
    "smoothed": {"smooth": 2, "bias": True},
    "descent": {"solver": "sgd"},
    "pca": {"basis": "pca", "modes": 4},
    "sine": {"basis": "sine", "modes": 3},
    "kernel": {"map": "kernel", "basis": "grid"},
    "mlp": {"map": "mlp", **NETWORK},
    "fno": {"map": "fno", **NETWORK},
}
CORNERS = list(itertools.product((1e-145, 1e145), repeat=2))
each_model = pytest.mark.parametrize("name", MODELS)
each_backend = pytest.mark.parametrize("backend", ["fast", "ref"])
pytestmark = pytest.mark.filterwarnings("ignore")


def fit(x, y, **options):
    return library.fit(x[TRAIN], y[TRAIN], layout="ncx", threads=1, **options)


@each_model
@each_backend
def test_units_only_scale_the_results(name, backend):
    def in_units(x_size, y_size):
        x, y = x_size * X, y_size * Y
        model = fit(x, y, backend="fast" if name == "fno" else backend, **MODELS[name])
        assert model.check(x[TRAIN], y[TRAIN])["passed"]
        errors = model.evaluate(x[TEST], y[TEST], backend=backend)
        bands = model.calibrate(x[TEST], y[TEST]).predict(x[TEST], spread=True, backend=backend)
        return np.append(np.divide(bands, y_size), [errors["relative_l2"], errors["mse"] / y_size**2])

    plain = in_units(1, 1)
    for sizes in CORNERS:
        np.testing.assert_allclose(in_units(*sizes), plain, atol=1e-5, equal_nan=False, err_msg=str(sizes))


@pytest.mark.parametrize("x_size", [1e-145, 1e145])
def test_the_chosen_ridge_scales_with_the_inputs(x_size):
    noisy = 0.2 * Y + NOISE
    plain = fit(X, noisy, ridge="auto").settings["ridge"]
    assert plain > 0
    assert fit(x_size * X, noisy, ridge="auto").settings["ridge"] / x_size**2 == pytest.approx(plain)


@each_model
@pytest.mark.parametrize("y_size", [1e-60, 1e60])
def test_float32_inputs_get_outputs_that_float32_cannot_hold(name, y_size):
    x, y = X.astype(np.float32), y_size * Y
    model = fit(x, y, **MODELS[name])
    assert model.check(x[TRAIN], y[TRAIN])["passed"]
    found = model.calibrate(x[TEST], y[TEST]).predict(x[TEST], spread=True)
    expected = model.calibrate(x[TEST], y[TEST], precision="double").predict(x[TEST], spread=True, precision="double")
    np.testing.assert_allclose(np.divide(found, y_size), np.divide(expected, y_size), atol=1e-4, equal_nan=False)


def test_check_names_a_channel_that_float32_cannot_hold():
    x, y = X.astype(np.float32), (Y * [[1], [1e-42]]).astype(np.float32)
    result = fit(x, y).check(x[TRAIN], y[TRAIN])
    assert result["passed"] and "24 predicted values that are too small" in " ".join(result["not_checked"])
    assert result["points_checked"] == 24


@pytest.mark.parametrize("x_size, y_size", CORNERS)
def test_a_linear_maps_bound_holds_in_any_units(x_size, y_size):
    def matrix(x_size, y_size):
        x, y = x_size * X, y_size * Y
        model = fit(x, y, basis="cosine", map="linear", bound=y_size / x_size)
        assert model.check(x[TRAIN], y[TRAIN])["passed"]
        return model.array("matrix") / (y_size / x_size)

    np.testing.assert_allclose(matrix(x_size, y_size), matrix(1, 1), atol=1e-10, equal_nan=False)


@pytest.mark.parametrize("options, array", [({"basis": "sine"}, "multiplier"), ({"basis": "grid"}, "matrix")])
@pytest.mark.parametrize("x_size, y_size", [(1, 1e30), (1e-145, 1e145)])
def test_check_sees_a_wrong_map_under_a_tight_bound(tmp_path, options, array, x_size, y_size):
    x, y, path = x_size * X[TRAIN], y_size * Y[TRAIN], tmp_path / "m.npz"
    model = fit(x, y, bound=2, **options)
    result = model.check(x, y)
    assert result["passed"] and not result["not_checked"]
    model.save(path)
    arrays = dict(np.load(path))
    settings = json.loads(arrays["settings"].item())
    del settings["witnesses"]
    np.savez(path, **{**arrays, "settings": np.bytes_(json.dumps(settings)), array: arrays[array][..., ::-1]})
    assert not library.load(path).check(x, y)["passed"]


@pytest.mark.parametrize("x_size, y_size, options", [
    (1e-145, 1e145, {"basis": "grid", "bound": 2, "bias": True}),
    ([[1e-145], [1e145]], 1, {"basis": "sine", "ridge": 1e289})])
def test_check_says_when_rounding_hides_the_gradient(x_size, y_size, options):
    x, y = X[TRAIN] * x_size, Y[TRAIN] * y_size
    result = fit(x, y, **options).check(x, y)
    assert result["passed"] and "could explain any gradient" in " ".join(result["not_checked"])


@pytest.mark.parametrize("options", [{}, {"smooth": 2}, {"basis": "cosine"}])
@pytest.mark.parametrize("size, bound", [(1e100, 1e-150), (1, 1e-320)])
@each_backend
def test_a_bound_whose_penalty_overflows_is_named(options, size, bound, backend):
    with pytest.raises(library.NumericError, match="bound is so small .* overflows"):
        fit(size * X, size * Y, bound=bound, backend=backend, **options)


def test_a_ridge_on_vastly_unlike_channels_is_fitted_or_refused():
    def mse(small, ridge):
        model = fit(X * [[small], [1]], Y, basis="cosine", map="linear", modes=3, ridge=ridge)
        return model.settings["training"]["mse"]

    assert mse(1e-10, 1e-30) == pytest.approx(mse(1, 0), rel=1e-8)
    assert mse(1e-20, 0.1) == pytest.approx(mse(0, 0.1), rel=1e-8)
    with pytest.raises(library.NumericError, match="too unlike in size"):
        mse(1e-20, 1e-50)


@pytest.mark.parametrize("name", ["multiplier", "pca"])
@each_backend
def test_far_larger_inputs_overflow_with_an_error(name, backend):
    model = fit(X, 1e30 * Y, **MODELS[name])
    for inputs in (1e290 * X, np.float32(1e20 * X)):
        with pytest.raises(library.Error, match="overflow"):
            model.predict(inputs, backend=backend)


def test_relative_errors_that_overflow_are_refused(oplearn):
    np.savez("d.npz", x=1e-145 * X, y=1e-145 * Y, large=1e100 * X)
    oplearn("fit", "d.npz:x", "d.npz:y", "--layout", "ncx", "-o", "m.npz")
    assert "relative errors overflow" in oplearn.error("eval", "m.npz", "d.npz:large", "d.npz:y")
