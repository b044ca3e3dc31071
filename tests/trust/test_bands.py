"""Error bands: their coverage, their shape, and the files that keep them."""
import json
import pathlib

import numpy as np
import oplearn as package
import pytest
from trust_problems import (fields, heavy_pairs, inside, noise_level, noisy_pairs, smoothed, table_pairs,
                            warnings_of)

RELEASED = pathlib.Path(__file__).parent.parent / "released" / "a87547a"
TABLE = {"layout": "nc", "output_layout": "nx"}


@pytest.fixture
def rng():
    return np.random.default_rng(1)


def calibrated(rng, pairs, coverage=None, **options):
    return package.fit(*pairs(rng, 100), **options).calibrate(*pairs(rng, 300), coverage=coverage)


def spread_of(model, x, **options):
    found = []
    warnings_of(lambda: found.append(model.predict(x, spread=True, **options)[1]))
    return found[0]


@pytest.mark.parametrize("pairs, coverage, options", [
    (noisy_pairs, 0.9, {}),
    (noisy_pairs, 0.5, {"basis": "pca", "map": "mlp", "epochs": 3, "width": 16}),
    (noisy_pairs, 0.8, {"map": "fno", "epochs": 1, "width": 4, "depth": 1}),
    (heavy_pairs, 0.95, {"modes": 5}),
    (table_pairs, 0.9, {**TABLE, "map": "kernel"}),
    (table_pairs, 0.9, {"layout": "nc", "output_layout": "np"}),
    (table_pairs, 0.9, {"layout": "nc", "output_layout": "nc"}),
    (noisy_pairs, 0.9, {"map": "kernel", "train_grid": 16})])
def test_fresh_samples_are_covered_as_asked(rng, pairs, coverage, options):
    model = calibrated(rng, pairs, coverage, **options)
    assert inside(model, *pairs(rng, 1000)).mean() == pytest.approx(coverage, abs=0.03)


def test_a_given_multiplier_takes_bands(rng):
    model = package.Model.from_multiplier(np.full((5, 1, 1), 0.7)).calibrate(*noisy_pairs(rng, 200))
    assert inside(model, *noisy_pairs(rng, 500)).mean() == pytest.approx(0.9, abs=0.03)


def test_the_guarantee_holds_with_few_samples(rng):
    """With 4 samples, 0.6 needs 0.75 of their own values. An outline that held them would cover far less."""
    model, fresh = package.fit(*noisy_pairs(rng, 100)), noisy_pairs(rng, 100)
    found = [inside(model.calibrate(*noisy_pairs(rng, 4), coverage=0.6), *fresh).mean() for _ in range(50)]
    assert 0.75 < np.mean(found) < 0.88


def test_the_spread_follows_the_noise_on_any_grid(rng):
    model = calibrated(rng, noisy_pairs, bias=True)
    assert model.settings["bands"]["size"]["power"] < 0.3
    for points in (32, 25, 80):
        x, y = noisy_pairs(rng, 400, points)
        np.testing.assert_allclose(spread_of(model, x).mean(0), 1.645 * noise_level(points), rtol=0.1, atol=0.012)
        assert inside(model, x, y).mean() == pytest.approx(0.9, abs=0.03)
    coarse, fine = spread_of(model, x[:1]), spread_of(model, x[:1], grid=160)
    np.testing.assert_allclose(fine[:, ::2], coarse, rtol=1e-12)


def test_uneven_axes_are_interpolated_by_position(rng, tmp_path):
    positions, options = np.linspace(0, 1, 32) ** 2, {"basis": "legendre", "modes": 4, "map": "linear"}
    x = fields(rng, 400)
    y = (1 + 4 * positions) * rng.standard_normal(x.shape)
    model = package.fit(x[:200], y[:200], coordinates=positions, **options).calibrate(x[200:], y[200:])
    own, uniform = spread_of(model, x[:1]), spread_of(model, x[:1], grid=20, output_points="closed")
    np.testing.assert_allclose(uniform[0], np.interp(np.linspace(0, 1, 20), positions, own[0]), rtol=1e-9)
    model.save(tmp_path / "m.npz")
    np.testing.assert_allclose(np.load(tmp_path / "m.npz")["bands_coordinates_1"], positions)
    assert package.load(tmp_path / "m.npz").check(x[:200], y[:200], coordinates=positions)["passed"]


def test_small_and_large_samples_are_both_covered(rng):
    model, (x, y) = calibrated(rng, heavy_pairs, modes=5), heavy_pairs(rng, 2000)
    for third in np.array_split(inside(model, x, y)[np.argsort(x.std(axis=1))], 3):
        assert third.mean() == pytest.approx(0.9, abs=0.06)


def test_each_channel_is_covered_whatever_its_units_and_tails(rng):
    def pairs(rng, count):
        x = fields(rng, 2 * count).reshape(count, 2, 32)
        noise = np.stack([rng.uniform(-1, 1, (count, 32)), rng.laplace(size=(count, 32)) ** 3], axis=1)
        return x.astype(np.float32), (x + 0.1 * noise) * [[1e-9], [1e6]]

    covered = inside(calibrated(rng, pairs, layout="ncx"), *pairs(rng, 500))
    np.testing.assert_allclose(covered.mean(axis=(0, 2)), 0.9, atol=0.015)


def test_a_kernel_s_spread_grows_with_the_distance_from_its_centres(rng):
    x, y = table_pairs(rng, 100)
    model = package.fit(x, y, map="kernel", **TABLE).calibrate(*table_pairs(rng, 100))
    new = rng.uniform(-2, 2, (150, 2))
    weights, offsets, centres = (model.array(name) for name in ("weights", "offsets", "centers"))
    far = spread_of(model, np.array([[1.1, 0], [1.5, 0], [3, 0]]))[:, 0]
    assert spread_of(model, x[:1])[0, 0] < far[0] < far[1] < far[2]
    distances = np.linalg.norm((((new - x.mean(0)) / x.std(0) - offsets) * weights)[:, None] - centres, axis=2).min(1)
    growth = model.settings["bands"]["distance"]
    factors = (1 + distances / np.sqrt((centres ** 2).sum(1).mean()) / growth["knee"]) ** growth["power"]
    np.testing.assert_allclose(spread_of(model, new, threads=2), factors[:, None] * model.array("bands_spread"), 1e-6)


def test_a_shifted_centre_is_no_further_than_the_centre(rng):
    x = fields(rng, 61, 16)
    model = package.fit(x[:21], x[:21] ** 2, map="kernel", augment="shift", kernel="gaussian", length_scale=1)
    model = model.calibrate(x[21:], x[21:] ** 2)
    centres, shifted = spread_of(model, x[:21]), spread_of(model, np.roll(x[:21], 5, axis=1))
    np.testing.assert_allclose(shifted, centres, rtol=1e-4)
    assert 1.5 * centres.max() < spread_of(model, x[21:]).mean()


def test_a_set_too_large_to_keep_gives_the_same_bands(rng):
    """Repeating each output point changes no share, and takes the set past what is kept in memory."""
    x, y = table_pairs(rng, 100)
    y = y[:, :4] + 0.1 * rng.standard_normal((100, 4))
    spreads = []
    for copies in (1, 27000):
        wide = np.broadcast_to(y[:, :, None], (100, 4, copies))
        model = package.fit(x[:20], wide[:20], layout="nc", output_layout="ncp", output_basis="grid")
        spreads.append(model.calibrate(x[20:], wide[20:]).array("bands_spread")[:, 0])
    np.testing.assert_allclose(*spreads, rtol=1e-9)


def test_trajectories_parameters_and_missing_points(rng):
    rates, u = rng.uniform(0.5, 1, 90), [fields(rng, 90)]
    for _ in range(5):
        u.append(rates[:, None] * smoothed(u[-1]) + 0.1 * rng.standard_normal((90, 32)))
    u = np.stack(u, axis=1)
    u[..., 10:14] = np.nan
    model = package.fit(u[:30], layout="nsx", history=2, parameters=rates[:30], basis="pca", modes=8)
    model = model.calibrate(u[30:60], parameters=rates[30:60])
    assert model.settings["bands"]["samples"] == 30 * 4
    predictions, spread = model.predict(u[60:, :4], parameters=rates[60:], spread=True)
    assert np.array_equal(np.isnan(spread), np.isnan(u[60:, 4]))
    assert (np.abs(predictions - u[60:, 4]) <= spread).sum() / (30 * 28) == pytest.approx(0.9, abs=0.05)
    fine = spread_of(model, u[60:, :4], parameters=rates[60:], grid=64)
    assert np.array_equal(np.isnan(fine), np.isnan(model.predict(u[60:, :4], parameters=rates[60:], grid=64)))
    with pytest.raises(package.ArgumentError, match="one step"):
        model.predict(u[60:, :4], parameters=rates[60:], spread=True, steps=2)


@pytest.mark.parametrize("coverage, needed", [(None, 9), (0.8, 4), (0.95, 19), (0.99, 99), (0.93, 14)])
def test_too_few_samples_are_told_the_number_needed(rng, coverage, needed):
    model, (x, y) = package.fit(*noisy_pairs(rng, 20)), noisy_pairs(rng, needed)
    model.calibrate(x, y, coverage=coverage)
    with pytest.raises(package.DataError, match=f"has {needed - 1} held-out samples.*at least {needed};"):
        model.calibrate(x[1:], y[1:], coverage=coverage)


def test_training_samples_are_noticed(rng):
    x, y = noisy_pairs(rng, 120)
    linear, kernel = package.fit(x[:60], y[:60]), package.fit(x[:60], y[:60], map="kernel")
    assert "seems to hold the model's training samples" in warnings_of(linear.calibrate, x[:60], y[:60])[0]
    assert "at least 10 of the model's training" in warnings_of(kernel.calibrate, x[50:].astype("f"), y[50:])[0]
    for model in (linear, kernel, linear.calibrate(x[60:], y[60:])):
        assert not warnings_of(model.calibrate, x[60:], y[60:])


@pytest.fixture
def saved(oplearn, rng):
    """model.npz, fitted to train.npz and calibrated on held.npz."""
    for name in ("train", "held"):
        np.savez(name, **dict(zip("xy", noisy_pairs(rng, 40))))
    oplearn("fit", "train.npz:x", "train.npz:y", "-o", "plain.npz")
    oplearn("calibrate", "plain.npz", "held.npz:x", "held.npz:y", "-o", "model.npz")
    return dict(np.load("model.npz"))


def differences(oplearn, model, data="train.npz", code=1):
    return json.loads(oplearn.run("check", model, f"{data}:x", f"{data}:y", "--json", code=code).stdout)["differs"]


def test_the_command_writes_both_files(oplearn, saved):
    assert "coverage 0.9, from 40 held-out samples" in oplearn("info", "model.npz")
    assert oplearn.json("predict", "model.npz", "held.npz:x", "-o", "y.npy", "--spread", "s.npy")["spread"] == "s.npy"
    expected = package.load("model.npz").predict(np.load("held.npz")["x"], spread=True)
    np.testing.assert_array_equal([np.load("y.npy"), np.load("s.npy")], expected)
    assert np.array_equal(expected[0], package.load("plain.npz").predict(np.load("held.npz")["x"]))


def test_the_command_refuses_and_loses_nothing(oplearn, saved):
    predict, calibrate = ("predict", "model.npz", "held.npz:x", "-o", "y.npy"), ("calibrate", "model.npz", "held.npz:x")
    assert "calibrate" in oplearn.error("predict", "plain.npz", "held.npz:x", "-o", "y.npy", "--spread", "s.npy")
    assert "one step" in oplearn.error(*predict, "--spread", "s.npy", "--steps", 2, code=2)
    for name in ("model.npz", "held.npz"):
        assert "also an input" in oplearn.error(*predict, "--spread", name)
    assert "different names" in oplearn.error(*predict, "--spread", "y.npy")
    assert "also an input" in oplearn.error(*calibrate, "held.npz:y", "-o", "held.npz")
    assert "below 1" in oplearn.error(*calibrate, "held.npz:y", "-o", "y.npz", "--coverage", 1, code=2)
    assert sorted(path.name for path in pathlib.Path().iterdir()) == ["held.npz", "model.npz", "plain.npz", "train.npz"]
    assert "different names" in oplearn.error(*predict, "--spread", "./y.npy")


def test_recalibrating_replaces_the_bands(oplearn, saved):
    for model in ("model.npz", "plain.npz"):
        oplearn("calibrate", model, "held.npz:x[:20]", "held.npz:y[:20]", "--coverage", 0.5, "-o", model)
        assert not differences(oplearn, model, code=0)
    again, once = package.load("model.npz"), package.load("plain.npz")
    assert again.settings == once.settings and again.array("bands_spread").mean() < saved["bands_spread"].mean() / 2


@pytest.mark.parametrize("name", ["bands_spread", "familiar_ranges"])
def test_check_finds_an_altered_array(oplearn, saved, name):
    saved[name][-1, -1] *= 1.001
    np.savez("altered.npz", **saved)
    assert name in str(differences(oplearn, "altered.npz"))


def test_calibrating_does_not_vouch_for_an_altered_model(oplearn, saved):
    saved["multiplier"][[0, -1]] += 1e-13
    np.savez("altered.npz", **saved)
    oplearn("calibrate", "altered.npz", "held.npz:x", "held.npz:y", "-o", "altered.npz")
    assert "'multiplier' is not what was saved" in str(differences(oplearn, "altered.npz"))


@pytest.mark.parametrize("name, change", [
    ("bands_spread", np.negative), ("bands_spread", lambda a: a * np.nan), ("bands_spread", lambda a: a[:, 1:]),
    ("bands_spread", np.float32), ("familiar_ranges", np.fliplr), ("familiar_ranges", lambda a: a[1:]),
    ("settings", lambda text: text.item().replace(b'"knee":', b'"knee":-')),
    ("settings", lambda text: text.item().replace(b'"familiar":{', b'"other":{'))])
def test_damaged_bands_are_refused(oplearn, saved, name, change):
    np.savez("damaged.npz", **{**saved, name: change(saved[name])})
    assert "is damaged" in oplearn.error("info", "damaged.npz")


@pytest.mark.parametrize("name", ["multiplier", "pca-mlp", "mixed-coordinates"])
def test_a_released_model_takes_bands(oplearn, rng, name):
    data = RELEASED / "data.npz"
    np.savez("held", **{side: rng.standard_normal(np.load(data)[side].shape) for side in "xy"})
    oplearn("calibrate", RELEASED / f"{name}.npz", "held.npz:x", "held.npz:y", "-o", "model.npz")
    oplearn("predict", "model.npz", f"{data}:new", "--grid", "9x8", "-o", "y.npy", "--spread", "s.npy")
    assert np.load("s.npy").shape == (1, 1, 9, 8) and np.load("s.npy").min() > 0
    verdict = oplearn.json("check", "model.npz", f"{data}:x", f"{data}:y")
    assert verdict["passed"] and "only those that calibrate added" in str(verdict["not_checked"])
    saved = dict(np.load("model.npz"))
    np.savez("altered.npz", **{**saved, "bands_spread": 2 * saved["bands_spread"]})
    assert "bands_spread" in str(differences(oplearn, "altered.npz", data))
