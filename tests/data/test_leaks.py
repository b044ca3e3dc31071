"""Nothing can be learned from runs that are unrelated, and no held-out score may say otherwise."""
import numpy as np
import pytest

NETWORK = "--basis", "grid", "--map", "mlp", "--width", 64, "--epochs", 60


def save_runs(runs, frames=20, points=16):
    """Each run's frames are nearly equal, and its outputs have nothing to do with its inputs."""
    random = np.random.default_rng(3)
    x, y = random.standard_normal((2, runs, 1, points)) + 1e-3 * random.standard_normal((2, runs, frames, points))
    np.savez("d.npz", x=x, y=y, flat_x=x.reshape(-1, points), flat_y=y.reshape(-1, points))


@pytest.mark.parametrize("runs, held_out", [(3, 20), (14, 20), (30, 60)])
def test_a_network_is_validated_on_whole_runs(oplearn, runs, held_out):
    save_runs(runs)
    training = oplearn.json("fit", "d.npz:x", "d.npz:y", "--layout", "nnx", *NETWORK, "-o", "m.npz")["training"]
    assert training["validation_samples"] == held_out
    assert training["validation_loss"] > 0.8


def test_a_network_on_one_long_record_is_validated_on_blocks_of_time(oplearn):
    save_runs(30)
    assert oplearn.json("fit", "d.npz:flat_x", "d.npz:flat_y", *NETWORK, "-o", "m.npz")["training"][
        "validation_loss"] > 0.8


def test_one_of_two_runs_is_held_out_only_on_request(oplearn):
    save_runs(2, frames=40)
    fit = "fit", "d.npz:x", "d.npz:y", "--layout", "nnx", *NETWORK, "-o", "m.npz"
    assert oplearn.json(*fit)["training"]["validation_samples"] == 0
    assert oplearn.json(*fit, "--validation", 0.1)["training"]["validation_samples"] == 40


@pytest.mark.parametrize("runs", [2, 3, 4])
@pytest.mark.parametrize("model", [("--layout", "nncx"), ("--layout", "nncx", "--basis", "grid")])
def test_a_diagnosis_tests_on_whole_runs(oplearn, runs, model):
    """Each mode has more unknowns than there are runs, so a fit that has seen a frame of a run knows all of it."""
    random = np.random.default_rng(4)
    x, y = np.repeat(random.standard_normal((2, runs, 1, 6, 16)), 20, axis=2)
    np.savez("d.npz", x=x, y=y)
    report = oplearn.json("diagnose", "d.npz:x", "d.npz:y", *model)
    assert report["expected_mse"] > 0.7 * report["output_mean_square"]
