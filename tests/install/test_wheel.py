"""The Python package as pip installs it, in a virtual environment that has only NumPy.

`make test` checks what pip builds from the sources, and `make test-wheel` the wheel that bundles its libraries.
"""
import json
import os
import pathlib
import re
import resource
import signal
import subprocess
import sys
import time
import zipfile

import h5py
import netCDF4
import numpy as np
import pytest
import scipy.io
import zarr

import wheel_user

ROOT = pathlib.Path(__file__).resolve().parents[2]
COMMAND = pathlib.Path(os.environ["OPLEARN"])
BUNDLING_WHEEL = os.environ.get("OPLEARN_TEST_WHEEL")
PLAIN_ENVIRONMENT = {name: value for name, value in os.environ.items()
                     if name not in ("OPLEARN_LIBRARY", "PYTHONPATH", "LD_LIBRARY_PATH")}
# Those that every manylinux system has.
SYSTEM_LIBRARY = re.compile(r"(ld-linux[\w-]*|lib(c|m|dl|pthread|resolv|z|gcc_s|stdc\+\+))\.so[.\d]*")

bundled = pytest.mark.skipif(not BUNDLING_WHEEL, reason="`make test-wheel` runs it")


def run(*command, code=0, preexec_fn=None, **environment):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, preexec_fn=preexec_fn, timeout=300,
                          env={**PLAIN_ENVIRONMENT, **{name: str(value) for name, value in environment.items()}})
    assert done.returncode == code, done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    if BUNDLING_WHEEL:
        return pathlib.Path(BUNDLING_WHEEL)
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "--no-deps", "--no-index", "-w", folder,
        ROOT / "python", OPLEARN_BUILD=os.path.relpath(COMMAND.parent, ROOT))
    [built] = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def venv(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("virtual environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-deps", "--no-index", wheel)
    return folder


@pytest.fixture(scope="module", autouse=True)
def site(venv):
    [folder] = venv.glob("lib/python*/site-packages")
    (folder / "numpy").symlink_to(pathlib.Path(np.__file__).parent)
    return folder


@pytest.fixture(scope="module", autouse=True)
def files(tmp_path_factory):
    """The same fields in every format, in the current folder."""
    x = wheel_user.FIELDS
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("files"))
        np.savez_compressed("data.npz", x=x, y=np.roll(x, 1, axis=1))
        with h5py.File("data.h5", "w") as file:
            file.create_dataset("x", data=x, compression="lzf")
        with netCDF4.Dataset("data.nc", "w") as file:
            axes = [file.createDimension(name, size) for name, size in zip(["sample", "i", "j"], x.shape)]
            file.createVariable("x", "f8", axes, zlib=True)[:] = x
        scipy.io.savemat("data.mat", {"s": {"x": x}})
        zarr.open_group("data.zarr", "w").create_dataset("x", data=x, compressor=zarr.Zlib())
        yield


@pytest.fixture(scope="module")
def alone(venv):
    return json.loads(run(venv / "bin/python", wheel_user.__file__, "oplearn").stdout)


def test_it_has_every_module_and_the_library_once(wheel):
    files = {file.filename: file.file_size for file in zipfile.ZipFile(wheel).infolist()}
    assert {f"oplearn/{file.name}" for file in (ROOT / "python/oplearn").glob("*.py*")} <= set(files)
    assert "oplearn/py.typed" in files and files["oplearn/oplearn"] < files["oplearn/liboplearn.so"] / 4


def test_it_computes_what_the_checkout_does(alone):
    assert alone["results"] == [[wheel_user.fitted(options) for options in wheel_user.MODELS]]


@pytest.mark.parametrize("neighbours", ["h5py netCDF4", pytest.param("torch", marks=bundled)])
@pytest.mark.parametrize("order", ["{0} oplearn {0} oplearn", "oplearn {0} oplearn {0}"], ids=["before", "after"])
def test_its_neighbours_change_nothing(site, alone, neighbours, order):
    output = run(sys.executable, wheel_user.__file__, *order.format(neighbours).split(), PYTHONPATH=site).stdout
    assert json.loads(output)["results"] == alone["results"] * 2


@bundled
def test_it_keeps_to_an_allocator_that_was_preloaded(venv, alone):
    preload = {"LD_PRELOAD": "libtcmalloc_minimal.so.4"}
    assert "libtcmalloc" in run("cat", "/proc/self/maps", **preload).stdout
    output = run(venv / "bin/python", wheel_user.__file__, "oplearn", **preload).stdout
    assert json.loads(output)["results"] == alone["results"]
    assert "netcdf4" in run(venv / "bin/oplearn", "info", "data.nc", **preload).stdout


@pytest.mark.parametrize("name", wheel_user.NAMES)
def test_the_command_reads_what_the_usual_one_does(venv, name):
    def outcome(command):
        run(command, "fit", name, "data.npz:y", "-o", "model.npz")
        return run(command, "info", name.split(":")[0]).stdout, pathlib.Path("model.npz").read_bytes()
    assert outcome(venv / "bin/oplearn") == outcome(COMMAND)


@pytest.mark.parametrize("start", [["oplearn"], ["python", "-m", "oplearn"]], ids=" ".join)
def test_the_command_keeps_its_exit_codes(venv, start):
    start = [venv / "bin" / start[0], *start[1:]]
    assert run(*start, "--version").stdout == run(COMMAND, "--version").stdout
    assert "no such.npz" in run(*start, "info", "no such.npz", code=1).stderr
    assert "not a command" in run(*start, "fitt", code=2).stderr


def test_the_command_does_not_wait_for_numpy(venv):
    imports = run(venv / "bin/oplearn", "--version", PYTHONPROFILEIMPORTTIME=1).stderr
    assert "_oplearn_command" in imports and "numpy" not in imports


def test_the_command_runs_without_proc_as_in_a_bare_chroot(venv):
    without_proc = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "sh"]
    if subprocess.run([*without_proc, "true"], capture_output=True).returncode:
        pytest.skip("this system gives a process no mounts of its own")
    run(*without_proc, venv / "bin/oplearn", "fit", "data.nc:x", "data.npz:y", "-o", "bare.npz")
    assert "multiplier" in np.load("bare.npz")


def test_the_command_restarts_itself_under_a_limit_on_memory(venv):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (64 << 20, 64 << 20))
    run(venv / "bin/oplearn", "fit", "data.npz:x", "data.npz:y", "-o", "limited.npz", preexec_fn=limit)
    assert "multiplier" in np.load("limited.npz")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_command(venv, number):
    flags = "fit data.npz:x data.npz:y -o endless.npz --map mlp --schedule constant --epochs 100000000 --threads 1"
    with subprocess.Popen([venv / "bin/oplearn", *flags.split()], env=PLAIN_ENVIRONMENT) as process:
        try:
            status = pathlib.Path(f"/proc/{process.pid}/status")
            # Python never catches SIGTERM, so the command has taken over once that is caught.
            while not int(status.read_text().split("SigCgt:")[1].split()[0], 16) >> signal.SIGTERM - 1 & 1:
                assert process.poll() is None
                time.sleep(0.01)
            process.send_signal(number)
            assert process.wait(60) == 128 + number
        finally:
            process.kill()


@bundled
def test_it_is_one_wheel_for_any_python_on_manylinux(wheel):
    assert list(wheel.parent.iterdir()) == [wheel]
    assert re.fullmatch(r"oplearn-[\d.]+-py3-none-manylinux_2_\d+_\w+\.whl", wheel.name)


@bundled
def test_it_needs_only_private_libraries_and_those_of_any_system(site):
    private = list((site / "oplearn.libs").iterdir())
    assert [file.name for file in private if not re.search(r"-[0-9a-f]{8}\.", file.name)] == []
    binaries = [*private, *site.glob("oplearn/*.so"), site / "oplearn/oplearn"]
    needed = set(re.findall(r"\(NEEDED\).*\[(.*)\]", run("readelf", "-d", *binaries).stdout))
    assert [name for name in needed - {file.name for file in binaries} if not SYSTEM_LIBRARY.fullmatch(name)] == []


@bundled
def test_it_loads_its_own_libraries(site, alone):
    assert {str(file) for file in (site / "oplearn.libs").iterdir()} <= set(alone["loaded"])
    others = [path for path in alone["loaded"] if not path.startswith(str(site)) and "/python3" not in path]
    assert [path for path in others if re.search("fftw|blas|lapack|gomp|hdf5|netcdf|libzip|jansson", path)] == []


@bundled
def test_its_openblas_is_the_thread_safe_build(venv, site):
    [openblas] = site.glob("oplearn.libs/libopenblas*")
    program = f"import ctypes, oplearn; print(ctypes.CDLL({str(openblas)!r}).openblas_get_parallel())"
    assert run(venv / "bin/python", "-c", program).stdout == "1\n"


@bundled
def test_every_bundled_library_has_its_licence(site):
    [licences] = site.glob("oplearn-*.dist-info/licenses")
    packages = dict(re.findall(r"^(lib\S+) (\S+) \S+=\S+$", (licences / "BUNDLED.txt").read_text(), re.M))
    assert set(packages) == {"liboplearn.so", *(file.name for file in (site / "oplearn.libs").iterdir())}
    assert all(re.search("copyright|licen[cs]e", (licences / package / "copyright").read_text(), re.I)
               for package in packages.values())
    [fftw] = [package for file, package in packages.items() if file.startswith("libfftw3-")]
    assert "Matteo Frigo" in (licences / fftw / "copyright").read_text()
    assert "GNU GENERAL PUBLIC LICENSE" in (licences / "common-licenses/GPL-2").read_text()


@bundled
def test_a_library_without_a_licence_stops_the_build(tmp_path):
    (tmp_path / "oplearn.libs").mkdir()
    (tmp_path / "oplearn.libs/libfftw3-00000000.so.3").touch()
    message = run(sys.executable, ROOT / "python/add_licences.py", tmp_path, code=1).stderr
    assert "no licence is known for libfftw3-00000000.so.3" in message
