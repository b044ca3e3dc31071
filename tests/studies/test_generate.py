"""oplearn generate, against the formulas of its fields and operators."""
import subprocess
import sys

import numpy as np
import pytest
from scipy import fft, stats

GRIDS = ["24", "9x8", "4x5x6", "3x4x5x4"]


def generate(oplearn, problem, grid, samples, *flags):
    oplearn("generate", problem, "-o", "set.npz", "--grid", grid, "--samples", samples, "--threads", 1, *flags)
    with np.load("set.npz") as arrays:
        return arrays["x"], arrays["y"]


def space(fields):
    return tuple(range(1, fields.ndim))


def coefficients(fields, kind):
    """On the orthonormal basis of the unit cube, and the mode of each."""
    shape = fields.shape[1:]
    if kind == "cosine":
        return fft.dctn(fields, axes=space(fields), norm="ortho") / np.sqrt(np.prod(shape)), np.indices(shape)
    modes = np.meshgrid(*[np.round(fft.fftfreq(n, 1 / n)) for n in shape], indexing="ij")
    return fft.fftn(fields, axes=space(fields), norm="forward"), np.array(modes)


def assert_spectrum(fields, kind, amplitude, gamma):
    found, modes = coefficients(fields, kind)
    drawn = modes.any(axis=0)
    for mode, extent in zip(modes, fields.shape[1:]):
        drawn &= (2 * abs(mode) < extent) | (kind == "cosine")
    variance = amplitude**2 * (4 * np.pi**2 * (modes**2).sum(axis=0) + 1) ** -gamma
    assert abs(found[:, ~drawn]).max() < 1e-13 * abs(found).max() + 1e-15
    white = found[:, drawn] / np.sqrt(variance[drawn])
    # Five standard errors: on each mode's variance, on their mean, and on any two modes' covariance.
    ratios = (abs(white) ** 2).mean(axis=0)
    assert abs(ratios - 1).max() < 5 * np.sqrt(2 / len(fields))
    assert abs(ratios.mean() - 1) < 5 * np.sqrt(2 / white.size)
    covariance = white.conj().T @ white / len(fields)
    assert abs(covariance - np.diag(ratios)).max() < 5.5 / np.sqrt(len(fields))


@pytest.mark.parametrize("kind", ["periodic", "cosine"])
@pytest.mark.parametrize("grid, gamma", list(zip(GRIDS, [0.75, 2, 1.5, 3])))
def test_inputs_have_the_spectrum_of_their_formula(oplearn, kind, grid, gamma):
    x, _ = generate(oplearn, "heat", grid, 2000, "--fields", kind, "--gamma", gamma, "--amplitude", 3)
    assert x.shape == (2000, *map(int, grid.split("x")))
    assert_spectrum(x, kind, 3, gamma)


@pytest.mark.parametrize("kind", ["periodic", "cosine"])
def test_noise_is_smoother_and_independent(oplearn, kind):
    x, noisy = generate(oplearn, "multiplier", "8x7", 2000, "--fields", kind)
    same_x, clean = generate(oplearn, "multiplier", "8x7", 2000, "--fields", kind, "--noise", 0)
    assert np.array_equal(x, same_x)
    assert_spectrum(noisy - clean, kind, 1, 3)
    assert abs(np.corrcoef(x[:, 0, 0], (noisy - clean)[:, 0, 0])[0, 1]) < 5 / np.sqrt(2000)


def test_coefficients_are_normal_into_the_tails(oplearn):
    x, _ = generate(oplearn, "heat", 1001, 1000, "--fields", "cosine", "--gamma", 0, "--amplitude", 1)
    draws = coefficients(x, "cosine")[0][:, 1:].ravel()
    edges = np.concatenate([[-np.inf], np.linspace(-4, 4, 161), [np.inf]])
    expected = np.diff(stats.norm.cdf(edges)) * draws.size
    assert stats.chisquare(np.histogram(draws, edges)[0], expected).pvalue > 1e-4


@pytest.mark.parametrize("kind", ["periodic", "cosine"])
@pytest.mark.parametrize("grid", GRIDS)
def test_heat_and_poisson_solve_their_equations(oplearn, kind, grid):
    x, warm = generate(oplearn, "heat", grid, 3, "--fields", kind, "--time", 0.01)
    _, potential = generate(oplearn, "poisson", grid, 3, "--fields", kind)
    found, modes = coefficients(x, kind)
    eigenvalue = (np.pi**2 if kind == "cosine" else 4 * np.pi**2) * (modes**2).sum(axis=0)
    assert np.allclose(coefficients(warm, kind)[0], np.exp(-0.01 * eigenvalue) * found, rtol=0, atol=1e-14)
    assert np.allclose(coefficients(potential, kind)[0] * eigenvalue, found, rtol=0, atol=1e-13)
    assert abs(potential.mean(axis=space(x))).max() < 1e-16


@pytest.mark.parametrize("kind", ["periodic", "cosine"])
def test_advection_by_whole_points_rolls_the_array(oplearn, kind):
    x, y = generate(oplearn, "advection", "8x12", 3, "--fields", kind, "--shift", 0.25)
    assert np.allclose(y, np.roll(x, (2, 3), axis=(1, 2)), rtol=0, atol=1e-14)


def test_the_multiplier_is_real_even_uniform_and_kept_between_seeds(oplearn):
    def gains(*flags):
        x, y = generate(oplearn, "multiplier", "41x41", 1, "--noise", 0, *flags)
        return fft.fft2(y[0]).ravel()[1:] / fft.fft2(x[0]).ravel()[1:]

    first = gains()
    assert abs(first.imag).max() < 1e-9
    assert stats.kstest(first.real[: first.size // 2], stats.uniform(-2, 4).cdf).pvalue > 1e-4
    assert np.allclose(first, gains("--seed", 5), rtol=0, atol=1e-9)
    assert np.allclose(first, gains("--fields", "cosine"), rtol=0, atol=1e-9)
    assert abs(first - gains("--operator-seed", 1)).mean() > 1


@pytest.mark.parametrize("problem, kind", [("multiplier", "periodic"), ("heat", "cosine")])
@pytest.mark.parametrize("coarse, fine", [("300", "700"), ("7x8", "16x11"), ("3x4x5x3", "5x6x5x8")])
def test_every_grid_sees_the_same_field(oplearn, problem, kind, coarse, fine):
    sides = [generate(oplearn, problem, grid, 2, "--fields", kind, "--noise", 1) for grid in (coarse, fine)]
    for small, large in zip(*sides):
        found, modes = coefficients(small, kind)
        reached = np.all([(2 * abs(m) < n) | (kind == "cosine") for m, n in zip(modes, small.shape[1:])], axis=0)
        same_modes = coefficients(large, kind)[0][(slice(None), *modes.astype(int))]
        assert np.allclose(found[:, reached], same_modes[:, reached], rtol=0, atol=1e-14)


@pytest.mark.parametrize("problem", ["heat", "multiplier", "hard"])
def test_a_sample_depends_only_on_the_seed_and_its_index(oplearn, problem):
    many = np.array(generate(oplearn, problem, "64x64", 70, "--seed", 3, "--threads", 3))
    assert np.array_equal(many[:, :40], generate(oplearn, problem, "64x64", 40, "--seed", 3))
    assert not np.array_equal(many[:, :40], generate(oplearn, problem, "64x64", 40, "--seed", 4))
    single = np.array(generate(oplearn, problem, "64x64", 40, "--seed", 3, "--type", "float32"))
    assert single.dtype == np.float32 and np.array_equal(single, many[:, :40].astype(np.float32))


def test_the_hard_distribution_has_its_three_parts(oplearn):
    x, y = generate(oplearn, "hard", "64x2", 3000, "--for-samples", 5, "--for-grid", 4, "--for-modes", 11,
                    "--smoothness", 2, "--scaled-norm", 3)
    assert np.array_equal(x[..., 0], x[..., 1])
    spectra = [fft.rfft(side[..., 0], norm="forward") for side in (x, y)]
    wave, image = [abs(spectrum).argmax(axis=1) for spectrum in spectra]
    shares = {0: 1 / 3, 13: 1 / 3, **{m: 1 / 24 for m in (1, 2, 3, 5, 6, 7, 9, 10)}}
    assert set(wave) == set(shares)
    assert stats.chisquare([(wave == m).sum() for m in shares], [3000 * p for p in shares.values()]).pvalue > 1e-4
    assert np.array_equal(image, np.where(wave == 0, 4, wave))
    for side, m in ((x, wave), (y, image)):
        assert np.allclose((side**2).mean(axis=(1, 2)), 3 / np.maximum(m, 1) ** 4, rtol=1e-12, atol=0)
    assert all(len(np.unique(y[wave == m], axis=0)) == 1 for m in shares)


def test_the_summary_has_the_shape_of_a_trajectory(oplearn):
    summary = oplearn.json("generate", "burgers", "-o", "d.npz", "--samples", 2, "--grid", 32, "--steps", 2)
    assert summary["shape"] == [2, 32]
    assert summary["output_shape"] == [2, 3, 32] == list(np.load("d.npz")["y"].shape)


def test_a_coarse_fit_predicts_a_fine_set(oplearn):
    oplearn("generate", "heat", "-o", "coarse.npz", "--samples", 10, "--grid", "32x32")
    summary = oplearn.json("generate", "heat", "-o", "fine.npz", "--samples", 5, "--grid", "128x128", "--seed", 1)
    assert summary == {"path": "fine.npz", "shape": [5, 128, 128], "output_shape": [5, 128, 128], "type": "float64"}
    oplearn("fit", "coarse.npz:x", "coarse.npz:y", "-o", "model.npz")
    # Heat leaves exp(-0.002 (2 pi 16)^2) = 1.7e-9 of the first mode that the coarse grid lacks.
    assert oplearn.json("eval", "model.npz", "fine.npz:x", "fine.npz:y")["relative_l2"] < 1.7e-9


def test_output_streams_to_disk(oplearn, tmp_path):
    # A child's peak memory counts its parent's, so a small process has to start it.
    measure = "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    line = [oplearn.path, *"generate hard -o big.npz --samples 1000 --grid 2x4096 --threads 1 --quiet".split()]
    assert int(subprocess.check_output([sys.executable, "-S", "-c", measure, *line])) < 60 << 10
    assert (tmp_path / "big.npz").stat().st_size > 120 << 20
    (tmp_path / "big.npz").unlink()


@pytest.mark.parametrize("flags, words", [
    (["wave"], "choose from heat, advection"),
    (["heat", "--shift", 1], "--shift does not apply to heat"),
    (["heat", "--gamma", -1], "--gamma takes a number from 0"),
    (["heat", "--gamma", "nan"], "--gamma takes a number"),
    (["heat", "--fields", "sine"], "periodic or cosine"),
    (["hard", "--for-grid", 2.5], "whole number from 2"),
    (["heat", "-o", "set.npy"], "holds one array"),
])
def test_bad_usage_is_explained_and_writes_nothing(oplearn, tmp_path, flags, words):
    assert words in oplearn.error("generate", "-o", "set.npz", "--samples", 2, "--grid", 8, *flags, code=2)
    assert not list(tmp_path.iterdir())
