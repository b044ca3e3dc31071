"""One array reads the same from every container, and what we write reads back in NumPy, SciPy and h5py."""
import collections
import os
import pathlib
import shutil

import h5py
import numpy as np
import pytest
import scipy.io
import scipy.sparse

import writers
from writers import CONTAINERS, spelled

ARRAY = spelled(7, 5, 6, 4)
TYPES = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64".split()


def extremes(dtype):
    if dtype == "bool":
        return spelled(2, 3) % 2 == 0
    limits = np.finfo(dtype) if dtype.startswith("float") else np.iinfo(dtype)
    return np.array([[limits.min, 0, 1], [limits.max, 100, 7]], dtype)


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_gives_the_same_array(files, container):
    name = CONTAINERS[container](ARRAY)
    for layout in "", "nxyc", "xycn", "nnxy", "xnyn":
        files.expect(name, ARRAY, layout=layout, batch=3)
    files.expect(name + "[1:6:2, -1, ::-2, 1:]", ARRAY[1:6:2, -1, ::-2, 1:], layout="nxy", batch=2)
    files.expect(name + "[..., 2]", ARRAY[..., 2], layout="xyn", batch=4)


@pytest.mark.parametrize("container", CONTAINERS)
def test_every_container_keeps_each_type(files, container):
    for dtype in TYPES:
        lacking = dtype == "float16" and container.startswith("mat") or \
            dtype not in writers.TORCH_STORAGES and container.startswith("pt")
        if not lacking:
            files.expect(CONTAINERS[container](extremes(dtype)), extremes(dtype))


def test_the_format_is_told_from_the_content(files):
    for container in "npz", "hdf5", "mat5", "mat73", "pt":
        path, array = CONTAINERS[container](ARRAY).split(":")
        os.replace(path, "download.csv")
        files.expect("download.csv:" + array, ARRAY)


def test_lzf_that_really_compresses(files):
    values = spelled(40, 50) // 7
    name = writers.hdf5(values, compression="lzf", shuffle=True, chunks=(16, 50))
    assert h5py.File("a.h5")["t0_fields/u"].id.get_storage_size() < values.nbytes / 2
    files.expect(name, values)


@pytest.mark.parametrize("container", ["npy", "hdf5", "hdf5-chunked-latest"])
def test_long_doubles_are_rounded_to_doubles(files, container):
    files.expect(CONTAINERS[container](ARRAY.astype("g")), ARRAY)


@pytest.mark.parametrize("stored", ["<u1", ">u1", "<i1", ">i2", "<u2", ">i4", "<f4", ">f8"])
def test_matlab_doubles_stored_narrower_or_big_endian(files, stored):
    values = ARRAY % 101 - (0 if "u" in stored else 50)
    for compress in False, True:
        files.expect(writers.mat5_by_hand(values, stored, compress=compress), values)


def test_matlab_values_small_enough_to_share_their_tag(files):
    files.expect(writers.mat5(np.array([[1, 2, 3]], "u1")), np.array([[1, 2, 3]], "u1"))


def test_a_file_written_by_pytorch(files):
    shutil.copy(pathlib.Path(__file__).parent / "fixtures/tensors.pt", ".")
    whole = spelled(4, 3, 5, dtype="float32")
    files.expect("tensors.pt:x", whole)
    files.expect("tensors.pt:view", whole.transpose(2, 1, 0)[1:, :, ::2])
    files.expect("tensors.pt:expanded", np.broadcast_to(whole[1, 2], (3, 5)))
    files.expect("tensors.pt:nested/parameter", whole[0].astype("f8"))
    files.expect("tensors.pt:list/*", whole[:2] % 2 == 1)
    files.expect("tensors.pt:bfloat16", np.array([[1.5, -2], [0.25, 2.0 ** 100]], "f4"))
    files.refuses("tensors.pt:complex", "complex")


def test_a_lone_tensor_or_an_ordered_dictionary(files):
    tensor = writers.tensor(np.arange(6.), 0, (2, 3), (3, 1))
    files.expect(writers.torch_save(tensor), np.arange(6.).reshape(2, 3))
    files.expect(writers.torch_save(collections.OrderedDict(x=tensor)) + ":x", np.arange(6.).reshape(2, 3))


def test_a_pickle_executes_nothing(files):
    marker = os.path.abspath("marker")
    files.refuses(writers.torch_save(writers.Call("os", "mkdir", marker)), "a.pt", "mkdir", "not read")
    assert not os.path.exists(marker)


def test_what_is_not_real_numbers_is_refused_by_name(files):
    for dtype, word in ("c8", "complex64"), ("c16", "complex128"), ("O", "object"), ("U3", "string"), \
                       ("i4,f8", "structured"), ("M8[s]", "datetime"):
        files.refuses(writers.npy(np.zeros((2, 2), dtype)), "a.npy", word)
        files.refuses(writers.npz(np.zeros((2, 2), dtype)), "a.npz:u", word)
    files.refuses(writers.pt(np.zeros((2, 2), "c8")), "a.pt:u", "complex")
    files.refuses(writers.mat5(ARRAY * 1j), "a.mat:u", "complex")
    files.refuses(writers.mat5(scipy.sparse.eye(3, format="csc")), "sparse")
    files.refuses(writers.mat5(np.array([[1, "a"]], object)), "cell")
    files.refuses("a.mat:note", "char")
    files.refuses(writers.hdf5(ARRAY * 1j), "a.h5:t0_fields/u", "complex")
    files.refuses(writers.hdf5(np.array([b"a"])), "string")


def test_a_missing_filter_names_its_package(files, oplearn, monkeypatch):
    files.read(writers.hdf5(ARRAY))
    name = writers.hdf5(ARRAY, compression=32001, allow_unknown_filter=True)
    monkeypatch.setenv("HDF5_PLUGIN_PATH", os.getcwd())
    assert "hdf5-filter-plugin-blosc" in oplearn.error("fit", name, name, "-o", "m.npz")


@pytest.mark.parametrize("container, kind", [("npz-compressed", "npz"), ("hdf5-lzf", "hdf5"), ("mat73", "mat7.3"),
                                             ("mat5-compressed", "mat5"), ("mat5-struct", "mat5"), ("pt", "pt")])
def test_info_lists_names_shapes_and_types(files, oplearn, container, kind):
    name = CONTAINERS[container](ARRAY.astype("f4"))
    files.read(name)
    path, array = name.split(":")
    listing = oplearn.json("info", path)
    assert listing["format"] == kind
    assert {"name": array, "shape": [7, 5, 6, 4], "type": "float32"} in listing["arrays"]
    assert not any(entry["name"].startswith("#") for entry in listing["arrays"])


LOADERS = {"npy": np.load, "npz": lambda path: np.load(path)["y"], "h5": lambda path: h5py.File(path)["y"][()],
           "mat": lambda path: scipy.io.loadmat(path, mat_dtype=True)["y"]}


@pytest.mark.parametrize("extension", LOADERS)
def test_others_read_what_we_write(files, extension):
    output, load = "out." + extension, LOADERS[extension]
    for layout in "nxyc", "xycn", "xnyn":
        files.copy(writers.npy(ARRAY), output, layout=layout, batch=3)
        assert np.array_equal(load(output), ARRAY)
    for dtype in TYPES:
        if (extension, dtype) == ("mat", "float16"):
            files.refuses(writers.npy(extremes(dtype)), "MATLAB has no float16", output=output)
            continue
        files.copy(writers.npy(extremes(dtype)), output)
        assert load(output).dtype == dtype and np.array_equal(load(output), extremes(dtype))


def test_csv_is_written_one_sample_a_row_to_the_last_digit(files):
    for values in ARRAY / 7, (ARRAY / 7).astype("f4"):
        files.copy(writers.npy(values), "out.csv", layout="xnyn", batch=3)
        assert np.array_equal(np.loadtxt("out.csv", values.dtype, delimiter=","),
                              values.transpose(1, 3, 0, 2).reshape(20, 42))
    files.copy(writers.npy(ARRAY[0, 0] / 7), "out.csv", layout="xn", batch=1)
    files.expect("out.csv", ARRAY[0, 0] / 7)


def test_written_files_hold_no_clock(files):
    files.copy(writers.npy(ARRAY), "out.npz")
    assert np.load("out.npz").zip.getinfo("y.npy").date_time == (1980, 1, 1, 0, 0, 0)
    files.copy("a.npy", "out.mat")
    assert scipy.io.loadmat("out.mat")["__header__"] == b"MATLAB 5.0 MAT-file, written by oplearn"
    files.copy("a.npy", "out.h5")
    with h5py.File("out.h5") as file:
        assert h5py.h5g.get_objinfo(file.id, b"y").mtime == h5py.h5g.get_objinfo(file.id, b".").mtime == 0


def test_an_unknown_extension_lists_the_known_ones(files):
    files.refuses(writers.npy(ARRAY), "out.xlsx", ".npy", ".h5", ".mat", ".csv", output="out.xlsx")


def test_public_data_sets_give_their_known_errors(oplearn, data):
    def error(path, test_path, inputs, outputs, train, test, *flags):
        oplearn("fit", f"{data / path}:{inputs}{train}", f"{data / path}:{outputs}{train}", "-o", "m.npz", *flags)
        return oplearn.json("eval", "m.npz", f"{data / test_path}:{inputs}{test}",
                            f"{data / test_path}:{outputs}{test}")["relative_l2"]

    assert error("darcy/darcy_train_16.pt", "darcy/darcy_test_32.pt", "x", "y", "", "", "--bias") == \
        pytest.approx(0.309200, abs=1e-6)
    helmholtz = "green/periodic_helmholtz.mat"
    assert error(helmholtz, helmholtz, "F", "U", "[:, :80]", "[:, 80:]", "--layout", "xn", "--points", "closed",
                 "--modes", "20") == pytest.approx(6.6e-5, abs=5e-7)


def test_public_files_read_as_numpy_and_scipy_read_them(files, data):
    os.symlink(data, "public")
    for stem in "burgers/burgers_test_16", "darcy/darcy_test_16":
        for array in "xy":
            files.expect(f"public/{stem}.pt:{array}", np.load(data / f"{stem}.npz")[array])
    for array, values in scipy.io.loadmat(data / "green/ODE_system.mat", mat_dtype=True).items():
        if not array.startswith("__"):
            files.expect(f"public/green/ODE_system.mat:{array}", values)
