"""Uses the installed package as a notebook would, and prints digests of its results and the libraries that it loaded.

    wheel_user.py STEP...

The steps run in order. Each is `oplearn`, or a neighbour that brings its own FFTW, BLAS, OpenMP or HDF5.
"""
import concurrent.futures
import hashlib
import json
import pathlib
import re
import sys
import tempfile

import numpy as np

FIELDS = np.random.default_rng(0).standard_normal((64, 24, 24))
MODELS = [{}, {"basis": "pca"}, {"map": "kernel"}, {"map": "fno", "epochs": 1, "width": 8}]
NAMES = ["data.npz:x", "data.h5:x", "data.nc:x", "data.mat:s/x", "data.zarr:x"]
results = []


def libraries():
    return set(re.findall(r"/.*\.so.*", pathlib.Path("/proc/self/maps").read_text()))


def fitted(options):
    import oplearn
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        oplearn.fit(FIELDS, np.roll(FIELDS, 1, axis=1), threads=2, **options).save(file.name)
        return hashlib.sha256(oplearn.load(file.name).predict(FIELDS).tobytes()).hexdigest()


def use_oplearn():
    import oplearn
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        results.append(list(pool.map(fitted, MODELS)))
    for name in NAMES:
        assert np.array_equal(oplearn.read(name), FIELDS), name


def use_torch():
    import torch
    torch.set_num_threads(2)
    fields = torch.from_numpy(FIELDS)
    assert np.allclose(torch.fft.fft2(fields).numpy(), np.fft.fft2(FIELDS))
    assert np.allclose((fields @ fields).numpy(), FIELDS @ FIELDS)


def use_h5py():
    import h5py
    with tempfile.NamedTemporaryFile() as scratch, h5py.File(scratch.name, "w") as file, h5py.File("data.h5") as data:
        assert np.array_equal(file.create_dataset("x", data=data["x"][:], compression="lzf")[:], FIELDS)


def use_netCDF4():
    import netCDF4
    with netCDF4.Dataset("data.nc") as data:
        assert np.array_equal(data["x"][:], FIELDS)


if __name__ == "__main__":
    at_start = libraries()
    for step in sys.argv[1:]:
        globals()[f"use_{step}"]()
    print(json.dumps({"results": results, "loaded": sorted(libraries() - at_start)}))
