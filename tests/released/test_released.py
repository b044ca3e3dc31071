"""Files that a release stored, in the folders that record.py made, open whole and predict as they did."""
import json
import pathlib

import numpy as np
import pytest
from record import PREDICTIONS

RELEASES = sorted(path.parent for path in pathlib.Path(__file__).parent.glob("*/predicted.npz"))
MODELS = [path for release in RELEASES for path in sorted(release.glob("*.npz"))
          if path.stem not in ("data", "predicted", "statistics")]


def settings_of(path):
    return json.loads(np.load(path)["settings"].item())


def expect_predictions(oplearn, model, release, name, *options):
    for grid, inputs in PREDICTIONS.items():
        data, *flags = inputs.split()
        oplearn("predict", model, release / data, *flags, *options, "-o", "y.npy")
        expected = np.load(release / "predicted.npz")[f"{name} {grid}"]
        assert np.ptp(expected) > 0.01
        np.testing.assert_allclose(np.load("y.npy"), expected, rtol=0, atol=1e-11)


@pytest.mark.parametrize("model", MODELS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_model_predicts_as_it_did(oplearn, model):
    for backend in ("fast", "ref"):
        expect_predictions(oplearn, model, model.parent, model.stem, "--backend", backend)
    assert oplearn.json("check", model, model.parent / "data.npz:x", model.parent / "data.npz:y")["passed"]
    assert settings_of(model).items() <= oplearn.json("info", model).items()


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_statistics_merge_into_the_same_model(oplearn, release):
    oplearn("merge", release / "statistics.npz", "-o", "merged.npz")
    expect_predictions(oplearn, "merged.npz", release, "merged")
    for key in ("bias", "bound", "ridge", "rcond"):
        assert settings_of("merged.npz")[key] == settings_of(release / "merged.npz")[key]


def test_the_first_release_has_a_model_of_every_basis_and_map():
    stored = [settings_of(path) for path in MODELS if path.parent.name == "a87547a"]
    pairs = {(settings["input"]["basis"][0], settings["map"]) for settings in stored}
    waves = ["fourier", "sine", "cosine"]
    assert pairs == {*((basis, "diagonal") for basis in waves),
                     *((basis, name) for basis in [*waves, "legendre", "grid", "pca"]
                       for name in ("linear", "mlp", "multi-index"))}
    assert {settings["kind"] for settings in stored} == {"fourier", "coded"}
