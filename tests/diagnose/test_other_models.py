"""The diagnosis of models that are not Fourier multipliers."""
import shutil

import numpy as np
import pytest

TERMS = ("input_projection", "output_projection", "map")
MODEL = ("--basis", "cosine", "--map", "linear", "--points", "centered")


def save(noise=0.0):
    """The outputs are the inputs' 8 cosines, of variance 1 each."""
    random = np.random.default_rng(0)
    cosines = np.sqrt(2) * np.cos(np.pi * np.arange(1, 9)[:, None] * (np.arange(32) + 0.5) / 32)
    codes = random.standard_normal((2000, 8))
    np.savez("d.npz", x=codes @ cosines, y=(codes + noise * random.standard_normal(codes.shape)) @ cosines)
    return "d.npz:x", "d.npz:y"


@pytest.mark.parametrize("modes, output_modes, noise, known, words", [
    (3, 7, 0, (4, 1, 0), "--modes 12 --output-modes 7"),
    (8, 3, 0, (0, 5, 0), "--modes 8 --output-modes 12"),
    (8, 8, 0.5, (0, 0, 2), "The map limits"),
])
def test_planted_terms_and_the_code_to_raise(oplearn, modes, output_modes, noise, known, words):
    report = oplearn.json("diagnose", *save(noise), *MODEL, "--modes", modes, "--output-modes", output_modes)
    assert [report[term] for term in TERMS] == pytest.approx(known, rel=0.25, abs=0.01)
    assert tuple(report["standard_errors"]) == TERMS
    assert report["dominant"] == TERMS[np.argmax(known)]
    assert words in report["advice"]
    assert report["code_sizes"] == [modes + 1, output_modes + 1]


def test_two_samples_have_no_standard_errors(oplearn):
    save()
    report = oplearn.json("diagnose", "d.npz:x[:2]", "d.npz:y[:2]", *MODEL)
    assert set(report["standard_errors"].values()) == {None}
    assert report["warnings"][0]["code"] == "few_samples"


def test_repeating_each_sample_along_a_trajectory_adds_no_certainty(oplearn):
    save(noise=0.5)
    with np.load("d.npz") as data:
        np.savez("runs.npz", **{name: np.repeat(data[name][:40, None], 25, axis=1) for name in "xy"})
    model = (*MODEL, "--modes", 8)
    once = oplearn.json("diagnose", "d.npz:x[:40]", "d.npz:y[:40]", *model)
    repeated = oplearn.json("diagnose", "runs.npz:x", "runs.npz:y", "--layout", "nnx", *model)
    assert repeated["standard_errors"]["map"] == pytest.approx(once["standard_errors"]["map"], rel=1e-6)
    assert "8 of 40 trajectories" in repeated["warnings"][0]["message"]


@pytest.mark.skipif(not shutil.which("gnuplot"), reason="no gnuplot")
def test_the_text_and_the_picture(oplearn, tmp_path):
    text = oplearn("diagnose", *save(), *MODEL, "--modes", 4, "--plot", "d.svg")
    assert "400 of them held out" in text and "output_projection" in text
    picture = (tmp_path / "d.svg").read_text()
    assert "output_projection" in picture and "Held-out sample 1999" in picture
