"""fit --modes auto, --ridge auto and --solver sgd."""
import pathlib
import shutil
import subprocess

import numpy as np
import pytest
from planted import Planted


def arrays_of(oplearn, *arguments):
    oplearn("fit", *arguments, "-o", "m.npz")
    with np.load("m.npz") as model:
        return {name: model[name] for name in ("multiplier", "bias") if name in model}


def band_limited(box, noise):
    planted = Planted((24, 32), decay=0, noise=noise)
    planted.multiplier *= np.all(np.abs(planted.modes) <= box, -1)[..., None, None]
    return planted


@pytest.mark.parametrize("noise", [0, 0.1])
@pytest.mark.parametrize("box", [(5, 5), (3, 9), (12, 0)])
def test_auto_finds_the_operators_band_on_each_axis(oplearn, box, noise):
    data = band_limited(box, noise).save(30)
    oplearn("fit", *data, "--modes", "auto", "-o", "m.npz")
    model = oplearn.json("info", "m.npz")
    assert model["input"]["modes"] == list(box) == oplearn.json("diagnose", *data, "--modes", "auto")["modes"]
    assert model["training"]["chosen"] == ["modes"]


def test_auto_ridge_is_near_the_best_ridge_in_any_units(oplearn):
    """Under a prior of unit variance on the multiplier, the best ridge is the noise's power over n."""
    x, y = Planted((1024,), decay=2, noise=1e-4, noise_decay=0).draw(16, 0)
    for scale in (1, 1e-7):
        np.savez("d.npz", x=scale * x[..., 0], y=y[..., 0])
        oplearn("fit", "d.npz:x", "d.npz:y", "--ridge", "auto", "-o", "m.npz")
        assert 0.5 < oplearn.json("info", "m.npz")["ridge"] / (scale ** 2 * 1e-4 / 16) < 2


def test_exact_data_get_no_ridge(oplearn):
    oplearn("fit", *Planted((32,), noise=0).save(16), "--ridge", "auto", "-o", "m.npz")
    assert oplearn.json("info", "m.npz")["ridge"] == 0


@pytest.mark.parametrize("options", [(), ("--bias",), ("--train-grid", "12x8"), ("--bound", 1), ("--backend", "ref")])
def test_a_chosen_model_is_the_fit_with_its_recorded_settings(oplearn, options):
    data = Planted((24, 16), decay=4, noise=1e-3, noise_decay=0, p=2, offset=0.1).save(19)
    chosen = arrays_of(oplearn, *data, *options, "--modes", "auto", "--ridge", "auto")
    oplearn("check", "m.npz", *data)
    model = oplearn.json("info", "m.npz")
    report = oplearn.json("diagnose", *data, *options, "--modes", "auto", "--ridge", "auto")
    assert (report["modes"], report["ridge"]) == (model["input"]["modes"], model["ridge"])
    assert model["ridge"] > 0 or "--train-grid" in options
    modes = ",".join(map(str, report["modes"]))
    for name, array in arrays_of(oplearn, *data, *options, "--modes", modes, "--ridge", model["ridge"]).items():
        assert chosen[name] == pytest.approx(array, abs=1e-10)


def test_auto_needs_two_samples(oplearn):
    data = Planted((8,)).save(1)
    assert "--modes auto needs another" in oplearn.error("fit", *data, "--modes", "auto", "-o", "m.npz")
    assert "auto" in oplearn.error("fit", "x", "y", "--ridge", "best", "-o", "m.npz", code=2)


def run_ranks(oplearn, ranks, *arguments):
    program = pathlib.Path(oplearn.path).with_name("oplearn-mpi")
    if not (program.exists() and shutil.which("mpirun")):
        pytest.skip("no MPI")
    return subprocess.run(["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", str(ranks), program, "fit",
                           *map(str, arguments), "-o", "shared.npz"], capture_output=True, text=True, timeout=120)


def test_several_processes_make_the_same_choice(oplearn):
    data = Planted((24, 16), decay=4, noise=1e-3, noise_decay=0).save(19)
    data += ("--modes", "auto", "--ridge", "auto", "--bias", "--train-grid", "12x8")
    assert run_ranks(oplearn, 3, *data).returncode == 0
    assert np.load("shared.npz")["multiplier"] == pytest.approx(arrays_of(oplearn, *data)["multiplier"], abs=1e-10)
    assert oplearn.json("info", "shared.npz")["ridge"] == oplearn.json("info", "m.npz")["ridge"] > 0


def test_several_processes_refuse_sgd(oplearn):
    done = run_ranks(oplearn, 2, *Planted((8,)).save(8), "--solver", "sgd")
    assert done.returncode != 0 and "cannot share" in done.stderr


@pytest.mark.parametrize("channels", [1, 3])
@pytest.mark.parametrize("options", [(), ("--bound", 0.7), ("--ridge", 0.01), ("--bias",), ("--modes", 4),
                                     ("--train-grid", 4, "--backend", "ref")])
def test_sgd_converges_to_the_closed_form(oplearn, channels, options):
    data = Planted((8, 8), decay=6, noise=0.3, p=channels, q=channels, offset=0.5).save(50) + options
    exact = arrays_of(oplearn, *data)
    gaps = []
    for epochs in (10, 100, 2000):
        found = arrays_of(oplearn, *data, "--solver", "sgd", "--epochs", epochs, "--batch-size", 8)
        gaps.append(max(np.abs(found[name] - exact[name]).max() for name in exact))
    assert gaps[0] > gaps[1] > gaps[2] and gaps[2] < 2e-3
    if "--bound" in options:
        assert np.linalg.norm(found["multiplier"], axis=(-2, -1)).max() == pytest.approx(0.7, abs=1e-12)


def test_sgd_depends_on_the_seed_and_not_the_threads(oplearn):
    data = Planted((64, 64)).save(40) + ("--solver", "sgd", "--epochs", 3)
    first, threaded, reseeded = (arrays_of(oplearn, *data, *options)["multiplier"]
                                 for options in (("--threads", 1), ("--threads", 3), ("--seed", 1)))
    assert np.array_equal(first, threaded) and not np.array_equal(first, reseeded)


def test_sgd_leaves_unexcited_modes_at_zero_and_survives_any_rate(oplearn):
    planted = Planted((16,), noise=0.1)
    planted.inputs[0] = 0
    data = planted.save(64)
    exact = arrays_of(oplearn, *data)["multiplier"]
    found = arrays_of(oplearn, *data, "--solver", "sgd", "--learning-rate", 1e6)["multiplier"]
    assert found[7] == 0 and np.abs(found - exact).max() < 0.5
    training = oplearn.json("info", "m.npz")["training"]
    assert (training["solver"], training["epochs"], training["modes_unexcited"]) == ("sgd", 100, 1)
