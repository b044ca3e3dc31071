"""The manual's lines for the well-known data sets work on small files of the same layout."""
import os
import pathlib
import re
import shlex

import h5py
import numpy as np
import pytest
import scipy.io

import writers

PAGE = (pathlib.Path(__file__).resolve().parents[2] / "docs/data.md").read_text()
LINES = dict(re.findall(r"^# (.*?):.*\n(oplearn .*)", PAGE, re.M))


def noise(*shape):
    return np.random.default_rng(1).normal(size=shape)


def doubling(*shape, axis=1):
    """Trajectories of three states, each twice the last."""
    return np.stack([noise(*shape) * 2 ** step for step in range(3)], axis)


def save_hdf5(path, arrays, **options):
    with h5py.File(path, "w") as file:
        for name, values in arrays.items():
            file.create_dataset(name, data=values.astype("f4"), **options)


def the_well():
    os.mkdir("train")
    for number in 1, 2:
        save_hdf5(f"train/run_{number}.hdf5", {"t0_fields/density": doubling(number, 4, 6), "dimensions/x": noise(4)})


# What to write, and the gain of every mode.
DATA_SETS = {
    "FNO, Burgers": (lambda: scipy.io.savemat("f.mat", {"a": noise(9, 64), "u": 3 * noise(9, 64)}), 3),
    "FNO, Darcy": (lambda: scipy.io.savemat("f.mat", {"coeff": noise(9, 21, 21), "sol": 3 * noise(9, 21, 21)},
                                            do_compression=True), 3),
    "FNO, Navier-Stokes": (lambda: writers.mat73(doubling(5, 4, 4, axis=3), "f.mat", compression="gzip"), 2),
    "PDEBench, advection and Burgers": (lambda: save_hdf5("f.h5", {"tensor": doubling(5, 8), "x": noise(8)}), 4),
    "PDEBench, 1-D compressible flow":
        (lambda: save_hdf5("f.h5", dict(zip(["density", "pressure", "Vx"], doubling(3, 20, 8, axis=2)))), 2),
    "PDEBench, shallow water and diffusion-reaction":
        (lambda: save_hdf5("f.h5", {f"{number:04}/data": sample for number, sample in enumerate(doubling(9, 4, 4, 2))},
                           compression="lzf"), 2),
    "The Well": (the_well, 2),
}


@pytest.mark.parametrize("title", sorted(LINES.keys() | DATA_SETS.keys()))
def test_the_line_recovers_a_known_gain(files, oplearn, title):
    write, gain = DATA_SETS[title]
    write()
    arguments = shlex.split(LINES[title])[1:]
    files.read(arguments[1])
    oplearn(*arguments)
    multiplier = np.load("m.npz")["multiplier"]
    assert np.allclose(multiplier, gain * np.eye(multiplier.shape[-1]), atol=1e-4)
