"""Files larger than any buffer: the work grows in step with the samples, and the memory does not grow."""
import os

import numpy as np
import pytest

import writers
from scale import run_measured

# Each file is several times a batch, and several times HDF5's chunk cache.
AWKWARD = {
    "column-major": lambda a: writers.npy(np.asfortranarray(a)),
    "compressed-column-major": lambda a: writers.npz(np.asfortranarray(a), save=np.savez_compressed),
    "mat5-compressed": lambda a: writers.mat5(a, do_compression=True),
    "mat73-chunks-across-all-samples": lambda a: writers.mat73(a, chunks=(3, 5, len(a))),
    "hdf5-chunks-across-all-samples": lambda a: writers.hdf5(a, chunks=(len(a), 5, 3)),
    "hdf5-chunks-of-some-samples": lambda a: writers.hdf5(a, chunks=(300, 8, 8), shuffle=True),
}


@pytest.mark.parametrize("container", AWKWARD)
def test_awkward_files_are_read_a_bounded_number_of_times(files, container):
    array = np.resize(np.arange(1009.), (1500, 32, 31))
    name = AWKWARD[container](array)
    for slices, layout in ("", "nxy"), ("[3::2, :0:-1, 1::3]", "nnx"):
        before = files.bytes_read()
        files.expect(name + slices, eval("array" + slices), layout=layout)
        assert files.bytes_read() - before < 4 * array.nbytes
    os.remove(name.split(":")[0])


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="the sanitizer holds on to freed memory")
@pytest.mark.parametrize("column_major", [False, True])
def test_memory_is_flat_from_n_to_10n(oplearn, column_major):
    def peaks(samples):
        np.lib.format.open_memmap("x.npy", "w+", "f8", (samples, 256), column_major)[0] = 1  # a sparse file
        commands = [("fit", "x.npy", "x.npy", "-o", "m.npz"), ("eval", "m.npz", "x.npy", "x.npy"),
                    ("predict", "m.npz", "x.npy", "-o", "y.mat" if column_major else "y.npz")]
        return np.array([run_measured(oplearn.path, *command, "--threads", "1").megabytes for command in commands])

    growth = -peaks(2500) + peaks(25000)
    for path in os.listdir():
        os.remove(path)
    assert growth.max() < 4  # of 46 MB more data
