"""Models in the other bases through the command, against NumPy, exact operators and public data."""
import numpy as np
import pytest
from numpy.polynomial import legendre

RANDOM = np.random.default_rng(6)


def fit(oplearn, x, y, *options):
    np.savez("data.npz", x=x, y=y)
    return oplearn.json("fit", "data.npz:x", "data.npz:y", *options, "-o", "m.npz")


def predict(oplearn, x, *options):
    np.save("new.npy", x)
    oplearn("predict", "m.npz", "new.npy", *options, "-o", "y.npy")
    return np.load("y.npy")


def stored(name):
    with np.load("m.npz", allow_pickle=False) as model:
        return model[name]


def penalised(a, c, penalty):
    left, values, right = np.linalg.svd(a, full_matrices=False)
    kept = values > 1e-10 * values[0]
    return (right[kept].T @ ((values / (values**2 + penalty))[kept, None] * (left[:, kept].T @ c))).T


def within_bound(a, c, penalty, bound):
    low, high = penalty, 1e9
    if np.linalg.norm(penalised(a, c, low)) <= bound:
        return penalised(a, c, low)
    for _ in range(90):
        middle = (low + high) / 2
        low, high = (middle, high) if np.linalg.norm(penalised(a, c, middle)) > bound else (low, middle)
    return penalised(a, c, high)


@pytest.mark.parametrize("samples, bias, ridge, bound", [
    (300, False, 0, np.inf), (300, True, 0.1, np.inf), (300, True, 0, 0.05), (7, True, 0.01, 0.3), (7, False, 0, 0.1)])
def test_the_linear_map_is_numpys(oplearn, samples, bias, ridge, bound):
    x = RANDOM.standard_normal((samples, 2, 6)) * np.array([[1], [20]]) + 1
    y = RANDOM.standard_normal((samples, 3, 4))
    fit(oplearn, x, y, "--layout", "ncx", "--output-layout", "nxy", "--basis", "grid", "--ridge", ridge,
        "--bound", bound, *["--bias"] * bias)
    a, c = x.reshape(samples, -1) / np.sqrt(6), y.reshape(samples, -1) / np.sqrt(12)
    expected = within_bound(a - bias * a.mean(0), c - bias * c.mean(0), samples * ridge, bound)
    np.testing.assert_allclose(stored("matrix"), expected, atol=1e-10)
    if bias:
        np.testing.assert_allclose(stored("bias"), c.mean(0) - expected @ a.mean(0), atol=1e-10)


@pytest.mark.parametrize("samples, centered", [(60, True), (15, False)])
def test_pca_is_the_singular_value_decomposition(oplearn, samples, centered):
    x = RANDOM.standard_normal((samples, 4, 5)) * 0.8 ** np.arange(20).reshape(4, 5) + 0.1
    y = RANDOM.standard_normal((samples, 9))
    summary = fit(oplearn, x, y, "--basis", "pca", "--energy", 0.95, "--output-modes", 3,
                  *["--uncentered"] * (not centered))
    _, values, right = np.linalg.svd((x - centered * x.mean(0)).reshape(samples, -1))
    count = 1 + np.argmax(np.cumsum(values**2) >= 0.95 * np.sum(values**2))
    assert (summary["input"]["modes"], summary["output"]["modes"]) == (count, 3)
    np.testing.assert_allclose(stored("input_variances"), values[:count] ** 2 / (20 * samples), rtol=1e-10)
    overlaps = stored("input_components").reshape(count, -1) @ right[:count].T / np.sqrt(20)
    np.testing.assert_allclose(np.abs(overlaps), np.eye(count), atol=1e-9)
    assert summary["training"]["mse"] == pytest.approx(oplearn.json("eval", "m.npz", "data.npz:x", "data.npz:y")["mse"])


def test_legendre_is_weighted_least_squares(oplearn):
    x, points = RANDOM.standard_normal((12, 11)), np.linspace(-1, 1, 11)
    fit(oplearn, x, x, "--basis", "legendre", "--modes", 4, "--points", "closed")
    series = legendre.legfit(points, x.T, 4, w=np.sqrt([0.5] + [1] * 9 + [0.5]))
    expected = legendre.legval(np.linspace(-1, 1, 30), series)
    np.testing.assert_allclose(predict(oplearn, x, "--grid", 30), expected, atol=1e-11)


@pytest.mark.parametrize("basis, weights", [("legendre", [0.15, 0.2, 0.3, 0.35]), ("fourier", [0.2, 0.2, 0.3, 0.3])])
def test_uneven_points_weigh_their_cells(oplearn, basis, weights):
    x = RANDOM.standard_normal((5, 4))
    np.save("points.npy", np.array([0.1, 0.2, 0.5, 0.8], dtype=np.float32))
    fit(oplearn, x, x, "--basis", basis, "--modes", 0, "--coordinates", "points.npy")
    np.testing.assert_allclose(predict(oplearn, x)[:, 0], x @ weights, atol=1e-7)


def channel_flow(coefficients, x, y, gain):
    """Periodic in x, between walls in y."""
    m, k = np.arange(3)[:, None], np.arange(1, 4)
    return np.einsum("nmk,mx,ky->nxy", coefficients * gain(m, k), np.exp(2j * np.pi * m * x),
                     np.sin(np.pi * k[:, None] * y)).real


def test_mixed_bases_on_uneven_points_learn_advection_and_diffusion(oplearn):
    c = RANDOM.standard_normal((6, 3, 3)) + 1j * RANDOM.standard_normal((6, 3, 3))
    x, y, finer = np.arange(8) / 8, (1 - np.cos(np.linspace(0, np.pi, 9))) / 2, np.linspace(0.02, 0.99, 14) ** 2
    np.save("walls.npy", y)
    np.save("finer.npy", finer[:, None])

    def before(m, k):
        return 1

    def after(m, k):
        return np.exp(-0.6j * m - 0.1 * k**2)

    fit(oplearn, channel_flow(c, x, y, before), channel_flow(c, x, y, after), "--basis", "fourier,sine",
        "--modes", "2,3", "--coordinates", "2=walls.npy")
    gains = after(np.arange(-2, 3)[:, None], np.arange(1, 4))
    np.testing.assert_allclose(stored("multiplier")[..., 0, 0], gains, atol=1e-12)
    oplearn("check", "m.npz", "data.npz:x", "data.npz:y")
    wide = np.arange(11) / 11
    for points, options in (y, []), (finer, ["--coordinates", "2=finer.npy"]):
        np.testing.assert_allclose(predict(oplearn, channel_flow(c, wide, points, before), *options),
                                   channel_flow(c, wide, points, after), atol=1e-11)
    assert "give their --coordinates" in oplearn.error("predict", "m.npz", "new.npy", "-o", "y.npy")
    np.testing.assert_allclose(predict(oplearn, channel_flow(c, x, y, before), "--grid", "8x9"),
                               channel_flow(c, x, np.arange(9) / 9, after), atol=1e-11)


@pytest.mark.parametrize("basis", [["cosine", "--modes", 3], ["legendre", "--modes", 3], ["grid"], ["pca"]])
def test_a_subsampled_centred_grid_keeps_its_positions(oplearn, basis):
    points = (np.arange(16) + 0.5) / 16
    functions = np.cos(np.pi * np.arange(4)[:, None] * points) if basis[0] == "cosine" else np.vander(points, 4).T
    x = RANDOM.standard_normal((12, 4)) @ functions
    fit(oplearn, x, 2 * x, "--points", "centered", "--train-grid", 8, "--basis", *basis)
    np.testing.assert_allclose(predict(oplearn, x), 2 * x, atol=1e-9)
    oplearn("check", "m.npz", "data.npz:x", "data.npz:y")


def test_augmenting_is_training_on_the_copies(oplearn):
    x, y = RANDOM.standard_normal((2, 9, 4, 4))

    def copies(u):
        u = np.concatenate([u, np.roll(u[:, ::-1], 1, axis=1)])
        u = np.concatenate([u, np.roll(u[:, :, ::-1], 1, axis=2)])
        return np.concatenate([u, u.transpose(0, 2, 1)])

    options = ["--basis", "pca", "--modes", 16, "--ridge", 0.1]
    fit(oplearn, copies(x), copies(y), *options)
    expected = predict(oplearn, x)
    assert fit(oplearn, x, y, *options, "--augment", "flip,transpose")["training"]["copies"] == 8
    np.testing.assert_allclose(predict(oplearn, x), expected, atol=1e-11)


@pytest.mark.parametrize("options, target", [
    ("--basis sine --modes 40", 2e-4), ("--basis legendre --modes 30 --map linear", 2e-3)])
def test_the_laplace_targets(oplearn, data, options, target):
    path = data / "green" / "laplace.mat"
    oplearn("fit", f"{path}:F[:, :80]", f"{path}:U[:, :80]", "--layout", "xn", "--points", "closed", *options.split(),
            "-o", "m.npz")
    assert oplearn.json("eval", "m.npz", f"{path}:F[:, 80:]", f"{path}:U[:, 80:]")["relative_l2"] <= target
    if "sine" in options:
        np.testing.assert_allclose(stored("multiplier")[:5, 0, 0], (np.pi * np.arange(1, 6)) ** -2.0, rtol=1e-3)


def test_darcy_by_affine_least_squares(oplearn, data):
    train, test = data / "darcy" / "darcy_train_16.npz", data / "darcy" / "darcy_test_16.npz"
    oplearn("fit", f"{train}:x", f"{train}:y", "--basis", "grid", "--bias", "-o", "m.npz")
    assert oplearn.json("eval", "m.npz", f"{test}:x", f"{test}:y")["relative_l2"] == pytest.approx(0.274, abs=5e-4)
