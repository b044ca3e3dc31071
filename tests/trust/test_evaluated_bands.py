"""What `eval` says of a model's error bands, and of unfamiliar inputs."""
import numpy as np
import oplearn as package
import pytest

RANDOM = np.random.default_rng(0)
X = RANDOM.standard_normal((300, 2, 16))
Y = X * [[1], [100]] + RANDOM.standard_normal(X.shape) * [[0.1], [3]]


def calibrated(y, **options):
    return package.fit(X[:100], y[:100], layout="ncx", **options).calibrate(X[100:200], y[100:200], coverage=0.8)


@pytest.mark.parametrize("has_gaps", [False, True])
def test_coverage_counts_the_values_inside_the_bands(has_gaps):
    y = Y.copy()
    y[200:, 1] += 5
    if has_gaps:
        y[:, 0, :5] = np.nan
    model = calibrated(y, basis="grid", bias=True)
    predicted, spread = model.predict(X[200:], spread=True)
    shares = (abs(predicted - y[200:]) <= spread).sum((0, 2)) / np.isfinite(y[200:]).sum((0, 2))
    report = model.evaluate(X[200:], y[200:])
    assert [channel["coverage"] for channel in report["channels"]] == pytest.approx(shares)
    assert (report["coverage"], report["coverage_asked"]) == (pytest.approx(shares.mean()), 0.8)
    assert shares[0] == pytest.approx(0.8, abs=0.04) and shares[1] < 0.6


def test_a_model_without_bands_has_no_coverage():
    assert "coverage" not in package.fit(X, Y, layout="ncx").evaluate(X, Y)


def test_the_command_prints_the_coverage_and_draws_the_band(oplearn):
    calibrated(Y).save("m.npz")
    np.savez("d.npz", x=X[200:], y=Y[200:])
    text = oplearn("eval", "m.npz", "d.npz:x", "d.npz:y", "--plot", "p.svg")
    assert f"coverage      {oplearn.json('eval', 'm.npz', 'd.npz:x', 'd.npz:y')['coverage']:.3f}" in text
    assert "error band" in open("p.svg").read()


def test_unfamiliar_inputs_are_named_once(oplearn):
    calibrated(Y).save("m.npz")
    x = X[200:].copy()
    x[7] *= 8
    np.savez("d.npz", x=x, y=Y[200:])
    warnings = oplearn.run("eval", "m.npz", "d.npz:x", "d.npz:y", "--plot", "p.svg").stderr
    assert warnings.count("unfamiliar") == 1 and "sample 7 " in warnings


def test_a_rollout_that_drifts_is_named_once(oplearn):
    growing = X[:, :1] * 1.5 ** np.arange(12)[:, None]
    package.fit(growing[:100, :2], layout="nsx").calibrate(growing[100:200, :2]).save("m.npz")
    np.save("u.npy", growing[200:203])
    warnings = oplearn.run("eval", "m.npz", "u.npy", "--steps", 11).stderr
    assert warnings.count("unfamiliar") == 1 and "from step" in warnings
