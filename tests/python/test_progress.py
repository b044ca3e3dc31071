"""The progress callback, the bars, and stopping a call."""
import io
import os
import signal
import sys
import types

import numpy as np
import pytest

import oplearn as opl
from oplearn import _bars

X = np.random.default_rng(3).standard_normal((40, 16))
Y = np.roll(X, 1, axis=1)
ENDLESS = {"map": "fno", "modes": 2, "width": 4, "depth": 1, "epochs": 10**6}
MODEL = opl.fit(X, Y)


def accumulate(**options):
    opl.Accumulator(**options).add(X, Y)


CALLS = [lambda **o: opl.fit(X, Y, **o), lambda **o: MODEL.predict(X, **o), lambda **o: MODEL.predict(X, steps=2, **o),
         lambda **o: MODEL.evaluate(X, Y, **o), lambda **o: MODEL.calibrate(X, Y, **o),
         lambda **o: MODEL.check(X, Y, **o), lambda **o: opl.diagnose(X, Y, **o), lambda **o: opl.transform(X, **o),
         lambda **o: MODEL.gradient(X, Y, **o), lambda **o: opl.generate("heat", 4, 8, **o), accumulate]


@pytest.mark.parametrize("call", CALLS)
def test_a_callback_gets_the_progress_and_its_exception_stops_the_call(call, capsys):
    seen = []
    call(progress=seen.append)
    assert seen and all(report.stage and 0 <= report.done <= report.total for report in seen)

    def fail(report):
        seen.append("failed")
        raise KeyError(report.stage)
    with pytest.raises(KeyError):
        call(progress=fail)
    assert seen.count("failed") == 1 and capsys.readouterr().err == ""


def after_some_training(action):
    losses = []

    def callback(report):
        losses.extend([report.loss] * (report.loss is not None))
        if len(losses) == 3:
            action()
    return callback


def test_stop_iteration_ends_training_with_the_best_model():
    model = opl.fit(X, Y, progress=after_some_training(iter([]).__next__), **ENDLESS)
    assert model.settings["training"]["interrupted"] and np.isfinite(model.predict(X)).all()
    with pytest.raises(StopIteration):
        opl.fit(X, Y, progress=lambda _: next(iter([])))


def test_ctrl_c_keeps_the_best_model():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    with pytest.raises(KeyboardInterrupt) as caught:
        opl.fit(X, Y, progress=after_some_training(lambda: os.kill(os.getpid(), signal.SIGINT)), **ENDLESS)
    assert caught.value.model.settings["training"]["interrupted"]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_callback_may_call_the_library():
    inner, outer = [], []
    opl.fit(X, Y, **{**ENDLESS, "epochs": 3},
            progress=lambda report: (outer.append(report), MODEL.evaluate(X, Y, progress=inner.append)))
    assert outer[0].stage != outer[-1].stage and any(report.loss is not None for report in outer)
    assert inner and all(report.loss is None for report in inner)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("stream, progress, delay, ending", [
    (Terminal, None, 0, " \r"), (Terminal, None, 1e9, None), (Terminal, False, 0, None), (io.StringIO, None, 0, None),
    (io.StringIO, True, 1e9, "\n")])
def test_the_bar_in_a_terminal(monkeypatch, stream, progress, delay, ending):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr(_bars, "_FIRST_AFTER", delay)
    opl.fit(X, Y, progress=progress)
    drawn = sys.stderr.getvalue()
    assert drawn.startswith("\r[") and "/40" in drawn and drawn.endswith(ending) if ending else drawn == ""
    assert progress is not True or f"[{20 * '#'}]" in drawn


@pytest.mark.parametrize("progress", [None, True])
def test_the_bar_in_a_notebook(monkeypatch, capsys, progress):
    shown = []

    def display(bundle, raw, display_id=False):
        shown.append(bundle["text/html"])
        return types.SimpleNamespace(update=display)
    monkeypatch.setitem(sys.modules, "IPython", types.SimpleNamespace(
        get_ipython=lambda: types.SimpleNamespace(kernel=object())))
    monkeypatch.setitem(sys.modules, "IPython.display", types.SimpleNamespace(display=display))
    monkeypatch.setattr(_bars, "_FIRST_AFTER", 0)
    opl.fit(X, Y, progress=progress)
    assert shown[0].startswith("<progress") and capsys.readouterr().err == ""
    assert shown[-1].startswith('<progress value="1.000">') if progress else shown[-1] == ""


def test_anything_else_is_refused():
    with pytest.raises(opl.ArgumentError, match="True, False or a function"):
        opl.fit(X, Y, progress="bar")
