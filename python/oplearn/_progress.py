"""What happens during a call into the library: its progress is passed on, and Ctrl-C can stop it."""
import ctypes
import math
import signal
import threading
from typing import Any, Callable, NamedTuple, Optional, Union

from ._bars import Bar, bar_for
from ._errors import ArgumentError, Error


class Progress(NamedTuple):
    """What a long call has done so far. `done` counts up to `total` within each stage."""

    stage: str
    done: int
    total: int
    loss: Optional[float]
    """The latest, while training."""


ProgressChoice = Union[None, bool, Callable[[Progress], object]]


class _Report(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("stage", ctypes.c_char_p), ("done", ctypes.c_size_t),
                ("total", ctypes.c_size_t), ("loss", ctypes.c_double)]


ProgressCallback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(_Report))
_CONTINUE, _CANCEL, _FINISH = 0, 1, 2


class _Current(threading.local):
    watch: Optional["Watch"] = None


_current = _Current()
progress_callback = ProgressCallback(
    lambda _context, report: _current.watch.reply(report.contents) if _current.watch else _CONTINUE)


class Watch:
    """The context of a call. An exception cannot cross C, so it first stops the call, and is raised afterwards.

    With `keeps_best`, Ctrl-C and StopIteration let training end with its best model so far.
    """

    def __init__(self, progress: ProgressChoice, keeps_best: bool = False) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise ArgumentError(f"progress cannot be {progress!r}: give True, False or a function")
        self._callback = progress if callable(progress) else None
        self._bar: Optional[Bar] = None if callable(progress) else bar_for(progress)
        self._keeps_best = keeps_best
        self._raised: Optional[BaseException] = None
        self._reply = _CONTINUE

    def _stop(self, cause: BaseException) -> None:
        gently = self._keeps_best and self._raised is None and isinstance(cause, (KeyboardInterrupt, StopIteration))
        self._raised, self._reply = cause, _FINISH if gently else _CANCEL

    def reply(self, report: _Report) -> int:
        receiver = self._callback or self._bar
        if receiver is not None and self._raised is None:
            try:
                receiver(Progress(report.stage.decode(errors="replace"), report.done, report.total,
                                  None if math.isnan(report.loss) else report.loss))
            except BaseException as error:
                self._stop(error)
        return self._reply

    def __enter__(self) -> None:
        self._outer, _current.watch = _current.watch, self
        self._takes_signal = (threading.current_thread() is threading.main_thread()
                              and signal.getsignal(signal.SIGINT) is signal.default_int_handler)
        if self._takes_signal:
            signal.signal(signal.SIGINT, lambda *_: self._stop(KeyboardInterrupt()))

    def __exit__(self, _kind: Any, error: Optional[BaseException], _traceback: Any) -> None:
        _current.watch = self._outer
        if self._takes_signal:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        raised, self._raised = self._raised, None
        if self._bar is not None:
            self._bar.close(complete=error is None and raised is None)
        finished_early = error is None and self._reply == _FINISH and isinstance(raised, StopIteration)
        if raised is not None and not finished_early and (error is None or isinstance(error, Error)):
            raise raised from None
