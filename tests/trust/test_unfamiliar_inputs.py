"""The warning for inputs far from a model's training data."""
import pathlib
import re

import numpy as np
import oplearn as package
import pytest
from trust_problems import fields, heavy_pairs, smoothed, table_pairs, unfamiliar, warnings_of

KERNEL = {"map": "kernel", "kernel": "gaussian", "length_scale": 1, "ridge": 1e-6}
RELEASED = pathlib.Path(__file__).parent.parent / "released" / "a87547a"


@pytest.fixture
def rng():
    return np.random.default_rng(2)


@pytest.mark.parametrize("options", [KERNEL, {"map": "mlp", "epochs": 1, "width": 4},
                                     {"map": "multi-index", "epochs": 1, "width": 2},
                                     {"map": "fno", "epochs": 1, "width": 4, "depth": 1}])
def test_every_nonlinear_model_names_the_samples_on_any_grid(rng, options):
    x = fields(rng, 100)
    model = package.fit(x, x ** 2, **options)
    for points in (32, 25, 128):
        new = fields(rng, 50, points).astype(np.float32)
        assert not warnings_of(model.predict, new)
        new[[3, 17, 49]] *= 8
        message, = warnings_of(model.predict, new)
        assert "samples 3, 17 and 49 (counting from 0)" in message and "far from the training data" in message


def test_a_linear_model_warns_only_once_it_is_calibrated(rng):
    x = fields(rng, 200)
    for options in ({}, {"basis": "pca", "map": "linear"}):
        model = package.fit(x[:100], smoothed(x[:100]), **options)
        assert "familiar" not in model.settings and unfamiliar(model, 8 * x) == 0
        model = model.calibrate(x[100:], smoothed(x[100:]))
        message, = warnings_of(model.predict, 8 * x, spread=True)
        assert "18, 19 and 180 more" in message and "calibration data" in message


def test_a_released_model_does_not_warn():
    assert not warnings_of(package.load(RELEASED / "pca-mlp.npz").predict, 100 * np.load(RELEASED / "data.npz")["x"])


@pytest.mark.parametrize("change, trait", [(lambda x: x / 100, "standard deviation"), (lambda x: x + 3, "mean"),
                                           (lambda x: x + 0.7 * (-1) ** np.arange(32), "between neighbours")])
def test_other_changes_are_named_with_their_channel(rng, change, trait):
    x = fields(rng, 600).reshape(300, 2, 32)
    model = package.fit(x[:200], x[:200], layout="ncx", **KERNEL)
    x[200:, 1] = change(x[200:, 1])
    assert unfamiliar(model, x[200:]) >= 95
    assert f"{trait} in channel 1" in warnings_of(model.predict, x[200:])[0]


def test_parameters_outside_their_range(rng):
    (table, y), x = table_pairs(rng, 150), fields(rng, 150)
    new = np.array([[0.99, -0.99], [0.2, 1.5], [0, 0], [-1.5, 0]])
    message, = warnings_of(package.fit(table, y, layout="nc", output_layout="nx", **KERNEL).predict, new)
    assert "samples 1 and 3" in message and f"column 1 is 1.5, against {table[:, 1].min():.4g} to" in message
    message, = warnings_of(package.fit(x, y, parameters=table, **KERNEL).predict, x[:4], parameters=new)
    assert "samples 1 and 3" in message and "parameter 1 is 1.5" in message


@pytest.mark.parametrize("count", [30, 80])
@pytest.mark.parametrize("draw, layout", [(fields, "nx"), (lambda rng, n: heavy_pairs(rng, n)[0], "nx"),
                                          (lambda rng, n: rng.uniform(size=(n, 3)), "nc")])
def test_false_alarms_are_rare_after_small_training_sets(rng, count, draw, layout):
    fresh = draw(rng, 500)
    models = [package.fit(x, x, layout=layout, **KERNEL) for x in (draw(rng, count) for _ in range(10))]
    assert np.mean([unfamiliar(model, fresh) for model in models]) <= 5


def test_the_steps_of_one_trajectory_are_not_taken_for_independent(rng):
    """Each keeps its mean, so the extremes of the steps say nothing of how far another trajectory's may lie."""
    def trajectories(count):
        return 1e-3 * fields(rng, count * 15, 8).reshape(count, 15, 8) + rng.standard_normal((count, 1, 1))

    models = [package.fit(trajectories(12), layout="nsx", **KERNEL) for _ in range(5)]
    assert np.mean([unfamiliar(model, trajectories(200)) for model in models]) <= 2


def test_crowded_points_and_missing_ones_do_not_skew_the_traits(rng):
    def layers(count, positions):
        return rng.uniform(1, 1.2, (count, 1)) * np.exp(-positions / 0.03)

    crowded = np.linspace(0, 1, 40) ** 3
    x = layers(50, crowded)
    model = package.fit(x, x, coordinates=crowded, basis="grid", **KERNEL)
    assert unfamiliar(model, layers(50, crowded)) == 0
    assert unfamiliar(model, layers(50, np.linspace(0, 1, 200)), points="closed") == 0
    x = 300 + fields(rng, 150)
    x[:, 5:12] = np.nan
    model = package.fit(x[:100], x[:100], **KERNEL)
    assert (unfamiliar(model, x[100:]), unfamiliar(model, x[100:] + 5)) == (0, 50)


def test_a_rollout_names_the_first_unfamiliar_step(oplearn, rng):
    x = fields(rng, 200)
    model = package.fit(x[:100], 2 * x[:100]).calibrate(x[100:], 2 * x[100:])
    model.save("model.npz")
    first = [next(step for step in range(1, 9) if unfamiliar(model, 2 ** (step - 1) * x[i:i + 1])) for i in range(3)]
    expected = "samples 0 from step {}, 1 from step {} and 2 from step {} (".format(*first)
    assert expected in warnings_of(model.predict, x[:3], steps=8)[0]
    assert not warnings_of(model.predict, x[:3], steps=min(first) - 1)
    np.save("x.npy", x[:3].astype(np.float32))
    assert expected in oplearn.run("predict", "model.npz", "x.npy", "--steps", 8, "-o", "y.mat").stderr
    blown_up = oplearn.error("predict", "model.npz", "x.npy", "--steps", 200, "-o", "y.npy")
    assert re.search(r"unfamiliar.*\n.*overflow", blown_up)


def test_a_file_that_is_read_in_parts_gets_one_warning(oplearn, rng):
    x = fields(rng, 6000)
    package.fit(x[:100], x[:100], **KERNEL).calibrate(x[100:120], x[100:120]).save("model.npz")
    x = np.tile(x[:100], (60, 1))
    x[[2, 5998]] *= 8
    np.save("x.npy", x.reshape(3, 2000, 32))
    done = oplearn.run("predict", "model.npz", "x.npy", "--layout", "nnx", "--threads", 1, "-o", "y.npy",
                       "--spread", "s.npy")
    assert done.stderr.count("\n") == 1 and "x.npy has 2 unfamiliar inputs" in done.stderr
    assert "samples 2 and 5998 " in done.stderr
