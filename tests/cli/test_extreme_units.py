"""Data of any size that is accepted get the right multiplier, on both backends, and pass `check`."""
import itertools
import json

import numpy as np
import pytest

import oplearn as library

RANDOM = np.random.default_rng(0)
X, NOISE = RANDOM.normal(size=(2, 12, 2, 7))
Y = np.roll(X, 1, -1) + 0.5 * X[:, ::-1] + 0.1 * NOISE
SIZES = (1e-145, 1e-100, 1, 1e60, 1e145)
each_solver = pytest.mark.parametrize("backend, inputs, outputs", [
    (backend, *channels) for backend in ("fast", "ref") for channels in ((1, 1), (1, 2), (2, 2))])


def checked_fit(x, y, **options):
    model = library.fit(x, y, layout="ncx", threads=1, **options)
    assert model.check(x, y)["passed"]
    return model.multiplier


@each_solver
@pytest.mark.parametrize("bound, bias", [(None, True), (0.5, False)])
def test_units_only_scale_the_multiplier(backend, inputs, outputs, bound, bias):
    def in_units(x_size, y_size):
        options = {"bound": bound * y_size / x_size} if bound else {}
        found = checked_fit(x_size * X[:, :inputs], y_size * Y[:, :outputs], backend=backend, bias=bias, **options)
        return found / (y_size / x_size)

    plain = in_units(1, 1)
    for sizes in itertools.product(SIZES, SIZES):
        np.testing.assert_allclose(in_units(*sizes), plain, atol=1e-11, err_msg=str(sizes))


@each_solver
@pytest.mark.parametrize("x_size, y_size", [(1e-100, 1e60), (1e-145, 1e145), (1, 1e145), (1e100, 1e145)])
def test_a_tight_bound_leaves_the_direction_of_the_cross_moments(backend, inputs, outputs, x_size, y_size):
    x, y = X[:, :inputs], Y[:, :outputs]
    cross = np.fft.fftshift(np.einsum("nom,njm->moj", np.fft.fft(y), np.fft.fft(x).conj()), axes=0)
    expected = 2 * cross / np.linalg.norm(cross, axis=(1, 2), keepdims=True)
    np.testing.assert_allclose(checked_fit(x_size * x, y_size * y, bound=2, backend=backend), expected, atol=1e-11)


@pytest.mark.parametrize("channels, factor", [(1, 0), (1, -1), (2, 0.999)])
def test_check_sees_a_wrong_multiplier_under_a_tight_bound(tmp_path, channels, factor):
    x, y, path = 1e-100 * X[:, :channels], 1e60 * Y[:, :channels], tmp_path / "m.npz"
    library.fit(x, y, layout="ncx", bound=2).save(path)
    arrays = dict(np.load(path))
    settings = json.loads(arrays["settings"].item())
    del settings["witnesses"]
    arrays.update(settings=np.bytes_(json.dumps(settings)), multiplier=factor * arrays["multiplier"])
    np.savez(path, **arrays)
    assert not library.load(path).check(x, y)["passed"]


def test_dependent_channels_of_vastly_unlike_sizes_are_fitted_or_refused():
    """One sample, which a matrix well within the bound can fit exactly."""
    random, fitted = np.random.default_rng(1), 0
    for _ in range(150):
        x = random.normal(size=(1, 3, 1)) * 10 ** random.uniform(-5, 8, (3, 1))
        y = random.normal(size=(1, 2, 1)) * abs(x).max() / 100
        try:
            model = library.fit(x, y, layout="ncx", bound=0.5, threads=1)
        except library.NumericError as error:
            assert "rescale the channels" in str(error)
        else:
            fitted += 1
            np.testing.assert_allclose(model.predict(x), y, rtol=1e-5)
    assert fitted > 100
