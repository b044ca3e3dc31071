"""The gradients of networks, kernels and FNOs, and of rollouts, against finite differences."""
import itertools

import numpy as np
import oplearn
import pytest
from differences import AFFINE, FLOATS, KINKED, SMOOTH, assert_gradient, bent, noise

FAMILIES = ["gaussian", "matern", "rational", "linear"]
# Its spectral weights start near zero, so it must train until they matter.
FNO = {"map": "fno", "width": 6, "depth": 2, "modes": 2, "epochs": 40, "learning_rate": 0.05, "threads": 1}
KERNEL = {"map": "kernel", "kernel": "matern", "length_scale": 1, "ridge": 1e-3, "threads": 1}
MLP = {"map": "mlp", "width": 19, "depth": 2, "epochs": 3, "threads": 1}


@pytest.mark.parametrize("options", [MLP, {**MLP, "basis": "cosine"}, {**MLP, "basis": "pca", "depth": 1},
                                     {**MLP, "map": "multi-index", "index_dim": 3}])
def test_networks(options):
    x, numbers = noise(40, 12), noise(40, 2) * [1, 7]
    model = oplearn.fit(x, bent(x) * numbers[:, :1], parameters=numbers, **options)
    assert_gradient(model, noise(3, 12), KINKED, parameters=numbers[:3])
    assert_gradient(model, noise(2, 15), KINKED, parameters=numbers[:2], grid=9)


@pytest.mark.parametrize("network", ["mlp", "multi-index"])
def test_clipped_outputs_have_no_effect(network):
    x = noise(40, 9)
    model = oplearn.fit(x, bent(x), **{**MLP, "map": network, "basis": "grid", "clip": 0.1, "epochs": 30})
    clipped = np.isclose(np.abs(model.predict(x[:6])), 0.3)
    assert 0.1 < clipped.mean() < 0.9
    assert_gradient(model, x[:6], KINKED)
    assert not model.gradient(x[:6], clipped).any()


@pytest.mark.parametrize("family, augment", itertools.product(FAMILIES, [None, "shift"]))
def test_kernels(family, augment):
    """There are more centres than one block of FFTs takes, and an odd number."""
    x, numbers = noise(71, 10), noise(71) * 3
    model = oplearn.fit(x, bent(x) * numbers[:, None], parameters=numbers, augment=augment,
                        **{**KERNEL, "kernel": family, "length_scale": None if family == "linear" else 1})
    assert (np.prod(model.settings["kernel"]["shifts"]) > 1) == bool(augment)
    accuracy = (1, SMOOTH[1]) if family == "linear" else SMOOTH  # its large coefficients cancel
    assert_gradient(model, noise(3, 10), accuracy, parameters=numbers[:3])
    assert_gradient(model, noise(2, 13), accuracy, parameters=numbers[:2], grid=6)


@pytest.mark.parametrize("options", [{"augment": "shift"}, {"augment": ("shift", "flip"), "modes": 1},
                                     {"augment": "shift", "points": ("closed", "periodic")},
                                     {"augment": "shift", "modes": 2, "output_modes": 1}, {"inducing": 5},
                                     {"basis": "pca"}])
def test_kernels_on_planes_with_channels(options):
    x = noise(12, 2, 6, 5)
    model = oplearn.fit(x, bent(x)[:, :1], layout="ncxy", **KERNEL, **options)
    assert_gradient(model, noise(2, 2, 6, 5), SMOOTH)


def test_kernels_without_a_grid_on_one_side():
    table, x = noise(30, 3) * [1, 20, 3], noise(30, 8)
    model = oplearn.fit(table, np.sin(table @ noise(3, 40) / 20), layout="nc", output_layout="np", **KERNEL)
    assert_gradient(model, table[:4] + 0.1, SMOOTH)
    model = oplearn.fit(x, bent(x).mean(axis=1), output_layout="n", augment="shift", **KERNEL)
    assert_gradient(model, noise(3, 8), SMOOTH)


def test_a_kernel_at_its_own_centres():
    x = noise(10, 8)
    assert_gradient(oplearn.fit(x, bent(x), **KERNEL), x, SMOOTH)


@pytest.mark.parametrize("points, adds_input", itertools.product(["periodic", "closed"], [False, True]))
def test_an_fno_between_grids(points, adds_input):
    x, numbers = noise(16, 2, 7, 8) * 3 + 1, noise(16, 2) * [1, 5]
    model = oplearn.fit(x, x + 0.1 * bent(x) if adds_input else bent(-x)[:, :1], layout="ncxy", points=points,
                        parameters=numbers, **FNO)
    assert model.settings["network"]["adds_input"] == adds_input
    for extents, grid in [((7, 8), None), ((9, 6), (5, 11))]:
        assert_gradient(model, noise(2, 2, *extents), FLOATS, parameters=numbers[:2], grid=grid)


def test_an_fno_on_a_volume_and_on_an_uneven_line():
    x = noise(8, 5, 6, 5)
    assert_gradient(oplearn.fit(x, bent(x), augment="shift", **FNO), x[:1], FLOATS, grid=(6, 4, 7))
    x, positions = noise(8, 12), np.linspace(0, 1, 12) ** 1.5
    model = oplearn.fit(x, bent(x), coordinates=[positions], **FNO)
    assert_gradient(model, x[:2], FLOATS)
    assert_gradient(model, x[:2], FLOATS, output_coordinates=[np.linspace(0.1, 0.9, 15)])


def with_gap(fields):
    position = np.arange(fields.shape[-1]) / fields.shape[-1]
    return np.where((position > 0.2) & (position < 0.5), np.nan, fields)


@pytest.mark.parametrize("options, accuracy", [(FNO, FLOATS), (KERNEL, SMOOTH), (MLP, KINKED)])
def test_missing_points(options, accuracy):
    x, numbers = noise(20, 12), noise(20)
    model = oplearn.fit(with_gap(x), with_gap(x + 0.1 * bent(x)), parameters=numbers, **options)
    for extent, grid in [(12, None), (17, None), (12, 18)]:
        assert_gradient(model, with_gap(noise(2, extent)), accuracy, parameters=numbers[:2], grid=grid)
    assert_gradient(model, with_gap(noise(2, 17)), accuracy, parameters=numbers[:2], steps=3)


def test_these_fnos_couple_points_by_far_more_than_the_tolerance():
    x = noise(20, 12)
    row = oplearn.fit(x, x + 0.1 * bent(x), **FNO).gradient(x[:1], np.eye(12)[:1])[0]
    assert np.linalg.norm(row[1:]) > 100 * FLOATS[1] * abs(row[0])


@pytest.mark.parametrize("unit", [1e-60, 1e60])
def test_an_fno_takes_weights_past_the_range_of_floats(unit):
    x = noise(8, 10)
    model = oplearn.fit(x, bent(x), **FNO)
    np.testing.assert_allclose(model.gradient(x, unit * x) / unit, model.gradient(x, x), atol=1e-5)


def trajectories(*shape):
    """The steps are on axis 1."""
    states = [noise(shape[0], *shape[2:])]
    while len(states) < shape[1]:
        states.append(0.9 * states[-1] + 0.2 * np.sin(np.roll(states[-1], 1, axis=-1)))
    return np.stack(states, axis=1)


@pytest.mark.parametrize("options, accuracy", [({"ridge": 1e-3}, AFFINE), (FNO, FLOATS), (KERNEL, SMOOTH)])
@pytest.mark.parametrize("history", [1, 3])
def test_trajectories_and_rollouts(options, accuracy, history):
    u = trajectories(6, 7, 2, 8)
    numbers = noise(6, 2) if "map" in options else None
    model = oplearn.fit(u, layout="nscx", history=history, parameters=numbers, **options)
    for steps in [{}, {"steps": 1}, {"steps": 4}]:
        found = assert_gradient(model, u[:, :5], accuracy, parameters=numbers, **steps)
        used = (found if numbers is None else found[0]).any(axis=(0, 2, 3))
        assert list(used) == [False] * (5 - history) + [True] * history


@pytest.mark.parametrize("layout, order", [("snx", (1, 0, 2)), ("xns", (2, 0, 1))])
def test_trajectories_in_other_layouts(layout, order):
    u = trajectories(4, 6, 8)
    model = oplearn.fit(u.transpose(order), layout=layout, history=2, ridge=1e-3)
    for steps in [{}, {"steps": 3}]:
        assert_gradient(model, u.transpose(order), AFFINE, **steps)
        assert_gradient(model, u[0], AFFINE, layout="sx", **steps)
        assert_gradient(model, u.reshape(2, 2, 6, 8), AFFINE, layout="nnsx", **steps)
    assert_gradient(model, u.transpose(order), AFFINE, steps=1, grid=5)


def test_a_rollout_onto_another_grid_over_several_batches():
    x = noise(20, 8)
    model = oplearn.fit(x, bent(x), parameters=noise(20), **KERNEL)
    assert_gradient(model, noise(27, 700), SMOOTH, parameters=noise(27), grid=600, steps=3, threads=1)
