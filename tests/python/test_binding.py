import concurrent.futures
import ctypes
import gc
import multiprocessing
import os
import pathlib
import signal
import threading
import tracemalloc

import numpy as np
import pytest

import oplearn as opl
from oplearn import _bound, _check, _evaluate, _options, _progress, _views

RANDOM = np.random.default_rng(1)
X = RANDOM.standard_normal((24, 9, 11))
Y = np.roll(X, 2, axis=1) + 0.01 * RANDOM.standard_normal(X.shape)


def test_it_gives_the_commands_model(oplearn):
    np.savez("data.npz", x=X, y=Y)
    oplearn("fit", "data.npz:x", "data.npz:y", "--modes", "3,2", "--bias", "--ridge", "1e-3", "--points",
            "closed,centered", "-o", "command.npz")
    model = opl.fit(X, Y, modes=(3, 2), bias=True, ridge=1e-3, points="closed,centered")
    model.save(pathlib.Path("python.npz"))
    assert pathlib.Path("python.npz").read_bytes() == pathlib.Path("command.npz").read_bytes()
    assert model.evaluate(X, Y) == oplearn.json("eval", "command.npz", "data.npz:x", "data.npz:y")
    oplearn("predict", "command.npz", "data.npz:x", "--grid", "20x5", "-o", "fine.npy")
    np.testing.assert_array_equal(opl.load("command.npz").predict(X, grid=(20, 5)), np.load("fine.npy"))
    assert model.check(X, Y)["passed"] is True
    assert repr(model) == "<oplearn.Model: fourier [3, 2] -> diagonal -> fourier [3, 2]>"


def test_the_multiplier_is_read_only_and_outlives_its_model():
    multiplier = opl.fit(X, np.roll(X, 2, axis=1), modes=2).multiplier
    gc.collect()
    assert multiplier.shape == (5, 5, 1, 1) and not multiplier.flags.writeable
    np.testing.assert_allclose(multiplier[:, 0, 0, 0], np.exp(-2j * np.pi * np.arange(-2, 3) * 2 / 9), atol=1e-13)


class Tensor:
    """What a CPU tensor that tracks gradients offers."""

    def __init__(self, array, attached=True):
        self.array, self.attached = array, attached

    def detach(self):
        return Tensor(self.array, False)

    def __array__(self, *_, **__):
        assert not self.attached
        return self.array


def test_arrays_maps_and_tensors_pass_without_a_copy(tmp_path):
    big = RANDOM.standard_normal((64, 64, 64)).astype(np.float32)
    np.save(tmp_path / "big.npy", big)
    for array in (big, big.T, big[::-1, ::2], np.load(tmp_path / "big.npy", mmap_mode="r"), Tensor(big)):
        tracemalloc.start()
        model = opl.fit(array, array, modes=2)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < big.nbytes / 10
        np.testing.assert_allclose(model.multiplier, 1, atol=1e-6)


@pytest.mark.parametrize("convert", [lambda a: a.astype(">f8"), lambda a: a.astype(np.longdouble), np.ndarray.tolist])
def test_other_arrays_are_converted(convert):
    np.testing.assert_array_equal(opl.fit(convert(X), Y).multiplier, opl.fit(X, Y).multiplier)


@pytest.mark.parametrize("x, options, kind, words", [
    (X, {"modes": 16}, opl.DataError, "modes 16 .* largest K allowed is 4"),
    (X, {"train_grid": 4}, ValueError, "give train_grid"),
    (X, {"mode": 3}, TypeError, "did you mean modes"),
    (X, {"grid": 8}, TypeError, "did you mean train_grid"),
    (X, {"modes": 2.5}, opl.ArgumentError, "modes cannot be 2.5"),
    (X, {"modes": 2**32}, opl.ArgumentError, "out of range"),
    (X, {"bound": 0}, opl.ArgumentError, "positive"),
    (X, {"points": "open"}, opl.ArgumentError, "periodic, closed, centered"),
    (X * np.where(np.arange(24) == 7, np.nan, 1)[:, None, None], {}, opl.DataError, "sample 7"),
    (X + 0j, {}, opl.DataError, "complex"),
    (X.astype(str), {}, opl.DataError, "no numbers"),
    (np.ma.masked_less(X, 0), {}, opl.DataError, "masked"),
])
def test_errors_become_exceptions(x, options, kind, words):
    with pytest.raises(kind, match=words):
        opl.fit(x, Y, **options)


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(OSError, match="absent.npz"):
        opl.load(tmp_path / "absent.npz")


def test_ctrl_c_stops_a_fit_that_would_take_days():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    endless = np.broadcast_to(RANDOM.standard_normal((1, 64, 64)), (10**10, 64, 64))
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        opl.fit(endless, endless)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def fit_on_two_threads(_):
    return opl.fit(np.tile(X, (20, 4, 4)), np.tile(Y, (20, 4, 4)), threads=2).multiplier


def test_a_forked_child_gets_the_same_model():
    expected = fit_on_two_threads(None)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(pool.apply_async(fit_on_two_threads, [None]).get(timeout=60), expected)


def test_diagnose_gives_the_commands_report(oplearn):
    np.savez("data.npz", x=X, y=Y)
    assert opl.diagnose(X, Y, modes=2) == oplearn.json("diagnose", "data.npz:x", "data.npz:y", "--modes", 2)


def test_network_options_and_coordinates_reach_the_library():
    settings = opl.fit(X, Y, basis="pca", modes=4, map="mlp", width=8, epochs=2, validation=0, augment="flip").settings
    assert settings["network"]["width"] == 8 and settings["training"]["augment"] == ["flip"]
    points = np.linspace(0, 1, 9) ** 2
    terms = RANDOM.standard_normal((8, 3))
    model = opl.fit(terms @ points ** np.c_[0:3], terms[:, 1:] @ [points * 0 + 1, 2 * points], basis="legendre",
                    modes=2, coordinates=points)
    np.testing.assert_allclose(model.predict([points**2]), [2 * points], atol=1e-12)


def test_an_empty_accumulator_keeps_to_its_own_options():
    part = opl.Accumulator(modes=3)
    part.add(X, Y)
    for options in ({"modes": 2}, {"points": "closed"}, {"train_grid": (3, 11)}):
        with pytest.raises(opl.DataError, match=next(iter(options))):
            opl.Accumulator(**options).merge(part)
    total = opl.Accumulator()
    total.merge(part)
    total.add(X, Y)
    assert total.samples == 48 and total.solve().multiplier.shape == (7, 7, 1, 1)


def test_an_accumulator_streams_merges_and_is_shared_by_threads(tmp_path):
    first, second = opl.Accumulator(modes=3, bias=True), opl.Accumulator(modes=3, bias=True)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda i: first.add(X[i:i + 1], Y[i:i + 1]), range(16)))
    second.add(X[16:], Y[16:])
    second.save(tmp_path / "part.npz")
    loaded = opl.Accumulator.load(tmp_path / "part.npz")
    loaded.merge(first)
    assert loaded.samples == 24
    expected = opl.fit(X, Y, modes=3, bias=True, ridge=0.1)
    np.testing.assert_allclose(loaded.solve(ridge=0.1).array("bias"), expected.array("bias"), atol=1e-15)
    with pytest.raises(TypeError, match="modes cannot change"):
        loaded.solve(modes=2)


def test_the_structs_match_the_header():
    recorded = (pathlib.Path(__file__).parents[1] / "install" / "interface.txt").read_text().splitlines()
    in_c = {"auto": "automatic"}
    for name, struct in {"opl_options": _options.Options, "opl_network_options": _options.NetworkOptions,
                         "opl_view": _views.View, "opl_evaluation_request": _evaluate._Request,
                         "opl_check_result": _check._Result, "opl_bound_request": _bound._Request,
                         "opl_progress": _progress._Report}.items():
        fields = {line.split(":")[0] for line in recorded if line.startswith(f"field {name}.")}
        assert fields == {f"field {name}.{in_c.get(field, field)} at {getattr(struct, field).offset} "
                          f"size {ctypes.sizeof(kind)}" for field, kind in struct._fields_}
