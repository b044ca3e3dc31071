"""scale.py OPLEARN [KIND...]: the CPU time and peak memory of a fit on each kind of file, at n and 10n samples."""
import collections
import os
import subprocess
import sys
import tempfile

import numpy as np

import writers

SAMPLES, GRID = 300, (64, 64)
Measure = collections.namedtuple("Measure", "seconds megabytes")


def run_measured(*command):
    """Under GNU time, because a child of Python starts its peak at Python's own."""
    done = subprocess.run(["/usr/bin/time", "-f", "%U %S %M", *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Measure(user + system, kilobytes / 1000)


def text(array):
    row = ",".join(map(str, array[0].ravel())) + "\n"
    with open("a.csv", "w") as file:
        file.writelines([row] * len(array))
    return "a.csv"


KINDS = {
    "npy": writers.npy,
    "npy, column-major": lambda a: writers.npy(np.asfortranarray(a)),
    "npy, samples last": lambda a: writers.npy(np.ascontiguousarray(a.T)) + " --layout xyn",
    "npz": writers.npz,
    "npz, compressed": lambda a: writers.npz(a, save=np.savez_compressed),
    "pt, column-major": lambda a: writers.pt(a, order="F"),
    "MATLAB 5, compressed": lambda a: writers.mat5(a, do_compression=True),
    "MATLAB 7.3, gzip": lambda a: writers.mat73(a, chunks=(1, 2, len(a)), compression=1),
    "HDF5": writers.hdf5,
    "HDF5, gzip, h5py's chunks": lambda a: writers.hdf5(a, compression=1),
    "CSV": text,
}


def measure(oplearn, kind, samples):
    """A fit of the data to itself, on one thread."""
    array = np.resize(np.random.default_rng(1).normal(size=1009).round(3), (samples, *GRID))
    name, *flags = KINDS[kind](array).split()
    fit = run_measured(oplearn, "fit", name, name, *flags, "--threads", "1", "-o", "m.npz")
    os.remove(name.split(":")[0])
    return fit


def main(oplearn, *kinds):
    print(f"| File | CPU seconds, n = {SAMPLES} | 10n | Peak MB, n | 10n |\n|---|---|---|---|---|")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, which would count
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for kind in kinds or KINDS:
            small, large = measure(oplearn, kind, SAMPLES), measure(oplearn, kind, 10 * SAMPLES)
            print(f"| {kind} | {small.seconds:.2f} | {large.seconds:.2f} | {small.megabytes:.0f} | "
                  f"{large.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
