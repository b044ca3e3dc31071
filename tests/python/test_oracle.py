"""oplearn.transform and `oplearn transform`, against NumPy's FFT."""
import importlib.util
import os
import pathlib
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
import scipy.io

import oplearn as opl

each_backend = pytest.mark.parametrize("backend", ["fast", "ref"])


def noise(*shape):
    return np.random.default_rng(0).standard_normal(shape)


def by_numpy(u, modes, points=None):
    """For fields of (samples, channels, space...)."""
    for axis, (highest, kind) in enumerate(zip(modes, points or ["periodic"] * len(modes)), 2):
        u = np.moveaxis(u, axis, -1)[..., :-1 if kind == "closed" else None]
        m, n = np.arange(-highest, highest + 1), u.shape[-1]
        factors = np.where(2 * abs(m) == n, 0.5, 1) * np.exp(-1j * np.pi * m / n * (kind == "centered"))
        u = np.moveaxis(np.fft.fft(u.astype(complex), norm="forward")[..., m] * factors, -1, axis)
    return u


def assert_close(found, expected, tolerance=1e-14):
    assert found.shape == expected.shape and found.dtype == np.complex128
    assert abs(found - expected).max() <= tolerance


@each_backend
@pytest.mark.parametrize("grid, modes, points", [
    ((1,), (0,), ["periodic"]),
    ((16,), (8,), ["centered"]),
    ((1031,), (515,), ["periodic"]),  # more modes than the reference takes between two reports
    ((9, 12), (4, 6), ["closed", "periodic"]),
    ((20, 7), (2, 0), ["centered", "closed"]),
    ((4, 5, 6), (2, 1, 3), ["centered", "centered", "periodic"]),
    ((3, 4, 2, 5), (1, 2, 1, 2), ["periodic", "periodic", "centered", "closed"]),
])
def test_coefficients_are_numpys(backend, grid, modes, points):
    u = noise(4, 3, *grid)
    found = opl.transform(u, modes, layout="nc" + "xyzt"[:len(grid)], points=points, backend=backend)
    assert_close(found.coefficients, by_numpy(u, modes, points))
    assert found.bound is None if backend == "fast" else found.bound.shape == found.coefficients.shape


@each_backend
def test_any_layout_gives_samples_then_channels_then_the_modes_below_nyquist(backend):
    u = noise(2, 70, 3, 6, 5)
    expected = by_numpy(u.reshape(140, 3, 6, 5), (2, 2))
    for array, layout in [(u, "nncxy"), (u, "nscxy"), (u.transpose(3, 0, 4, 2, 1).copy(), "xnycn")]:
        assert_close(opl.transform(array, layout=layout, backend=backend).coefficients, expected)
    assert_close(opl.transform(u[0, :, 0], backend=backend).coefficients, expected[:70, :1])
    assert_close(opl.transform(u[0, 0, 0], layout="xy", backend=backend).coefficients, expected[:1, :1])


def test_the_bound_follows_each_fields_own_size():
    u = noise(3, 2, 16) * 10.0 ** np.arange(-30, 30, 10).reshape(3, 2, 1)
    roundoffs = opl.transform(u, layout="ncx", backend="ref").bound / abs(u).mean(2, keepdims=True) * 2**53
    assert 1 <= roundoffs.min() and roundoffs.max() <= min(1001, 1.001 * roundoffs.min())


@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.int16, bool])
def test_narrow_types(dtype):
    u = (3 * noise(4, 1, 12, 10)).round(1).astype(dtype)
    expected = by_numpy(u, (5, 4))
    assert_close(opl.transform(u[:, 0]).coefficients, expected, 1e-6)
    for options in [{"backend": "ref"}, {"precision": "double"}]:
        assert_close(opl.transform(u[:, 0], **options).coefficients, expected)


def spoilt(value):
    u = noise(5, 9)
    u[3, -1] = value
    return u


@each_backend
@pytest.mark.parametrize("u, options, kind, words", [
    (spoilt(np.nan), {}, opl.DataError, "sample 3 .* NaN"),
    (spoilt(np.inf), {"points": "closed"}, opl.DataError, "sample 3 .* infinity"),
    (spoilt(-1e200), {}, opl.DataError, "rescale"),
    (noise(5, 9) + 0j, {}, opl.DataError, "complex"),
    (noise(0, 9), {}, opl.DataError, "no samples"),
    (noise(5, 9), {"layout": "np"}, opl.DataError, "mesh.* uniform grid"),
    (noise(5, 9), {"layout": "nc"}, opl.DataError, "no space axis"),
    (noise(5, 9), {"layout": "nsx"}, opl.DataError, "'nsx' names 3"),
    (noise(5, 9), {"modes": 5}, opl.DataError, "largest K allowed is 4"),
    (noise(5, 9), {"modes": (2, 2)}, opl.DataError, "1 space axis"),
    (noise(5, 9), {"modes": "auto"}, opl.ArgumentError, "give a number"),
    (noise(5, 9), {"bias": True}, TypeError, "not an option"),
])
def test_bad_input(backend, u, options, kind, words):
    with pytest.raises(kind, match=words):
        opl.transform(u, backend=backend, **options)


def test_only_the_reference_is_limited_to_the_proved_range():
    u = spoilt(-np.nextafter(2.0**298, np.inf))
    assert_close(opl.transform(u).coefficients, by_numpy(u[:, None], (4,)), 1e-14 * 2.0**298)
    with pytest.raises(opl.DataError, match="sample 3 .* proved only .* rescale"):
        opl.transform(u, backend="ref")


@pytest.mark.filterwarnings("error")
def test_a_long_reference_run_warns_before_it_reads_a_value():
    with pytest.raises(UserWarning, match="minutes; fewer modes"):
        opl.transform(np.full((1, 512, 512), np.nan), backend="ref")


def test_ctrl_c_stops_the_reference_within_a_sample():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    u, start = noise(1, 200, 200), time.monotonic()
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        opl.transform(u, backend="ref")
    assert time.monotonic() - start < 5


@each_backend
def test_the_command_streams_a_file_in_batches(oplearn, backend):
    u = noise(300, 40, 2, 21).astype(np.float32)
    np.savez("u.npz", u=u)
    flags = ["--layout", "nxcy", "--points", "centered,closed", "--modes", "2,1", "--backend", backend]
    report = oplearn.json("transform", "u.npz:u", *flags, "--threads", 1, "-o", "one.npz")
    assert report == {"path": "one.npz", "shape": [300, 2, 5, 3], "type": "complex128", "modes": [2, 1],
                      "bound": backend == "ref"}
    assert "complex128 (300, 2, 5, 3)" in oplearn("transform", "u.npz:u", *flags, "--threads", 2, "-o", "two.npz")
    assert pathlib.Path("one.npz").read_bytes() == pathlib.Path("two.npz").read_bytes()
    stored, points = np.load("one.npz"), ["centered", "closed"]
    assert_close(stored["coefficients"], by_numpy(u.swapaxes(1, 2), (2, 1), points), 1e-14 if report["bound"] else 1e-6)
    assert stored.files == ["coefficients", "bound"][:1 + report["bound"]]
    if report["bound"]:
        bound = opl.transform(u, (2, 1), layout="nxcy", points=points, backend="ref").bound
        np.testing.assert_array_equal(stored["bound"], bound)


def test_the_command_reads_text_and_writes_one_array(oplearn):
    np.savetxt("u.csv", noise(4, 10), delimiter=",")
    assert oplearn("transform", "u.csv[1:]", "-o", "c.npy", "--quiet") == ""
    assert_close(np.load("c.npy"), by_numpy(noise(4, 1, 10)[1:], (4,)))


def test_the_commands_refusals_name_the_file_and_write_nothing(oplearn):
    np.save("u.npy", noise(5, 9))
    np.save("nan.npy", spoilt(np.nan))
    np.save("large.npy", np.zeros((1, 1000, 1000), bool))
    with scipy.io.netcdf_file("uneven.nc", "w") as file:
        file.createDimension("sample", 2)
        file.createDimension("depth", 4)
        file.createVariable("depth", "d", ["depth"])[:] = [0, 1, 3, 9]
        file.createVariable("u", "d", ["sample", "depth"])[:] = noise(2, 4)
    before = sorted(os.listdir())
    for arguments, code, words in [
        ("nan.npy -o c.npz", 1, ["nan.npy: sample 3", "slice it out"]),
        ("uneven.nc:u -o c.npz", 1, ["uneven.nc:u: space axis 1", "interpolate"]),
        ("large.npy -o c.npz --backend ref", 1, ["large.npy", "hours", "fewer --modes"]),
        ("u.npy -o c.csv", 2, ["c.csv", "complex", "use .npz"]),
        ("u.npy -o c.mat --backend ref", 2, ["c.mat", "complex", "use .npz"]),
        ("u.npy -o c.npy --backend ref", 2, ["c.npy", "one array", "use .npz"]),
        ("u.npy -o u.npy", 1, ["u.npy is also an input"]),
    ]:
        message = oplearn.error("transform", *arguments.split(), code=code)
        assert all(word in message for word in words), message
    assert sorted(os.listdir()) == before


def test_a_signal_stops_the_command_and_leaves_no_file(oplearn):
    np.save("u.npy", noise(1, 200, 200))
    with subprocess.Popen([oplearn.path, "transform", "u.npy", "--backend", "ref", "-o", "c.npz"],
                          stderr=subprocess.PIPE, text=True) as process:
        status = pathlib.Path(f"/proc/{process.pid}/status")
        while process.poll() is None and not int(status.read_text().split("SigCgt:")[1].split()[0], 16) >> 14 & 1:
            time.sleep(0.01)  # until it catches SIGTERM, which is signal 15
        time.sleep(0.1)
        process.terminate()
        assert "cancelled" in process.communicate(timeout=5)[1]
    assert process.returncode == 143 and os.listdir() == ["u.npy"]


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs PyTorch")
def test_the_pytorch_example_passes_its_layer_and_catches_its_bug():
    script = pathlib.Path(__file__).resolve().parents[2] / "examples" / "spectral_layer.py"
    output = subprocess.run([sys.executable, "-B", script], capture_output=True, text=True, check=True).stdout
    assert output.count("passes") == 2 and "planted bug  FAILS" in output
