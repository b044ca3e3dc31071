"""Ctrl-C during a call into the library."""
import contextlib
import ctypes
import signal
import threading
from typing import Any, ContextManager, Iterator

from ._errors import Error

ProgressCallback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)
_CONTINUE, _CANCEL = 0, 1
_FEW_VALUES = 1 << 15
_state = threading.local()


def _reply(_context: int, _progress: int) -> int:
    return _CANCEL if getattr(_state, "interrupted", False) else _CONTINUE


progress_callback = ProgressCallback(_reply)


@contextlib.contextmanager
def interruptible() -> Iterator[None]:
    """An exception cannot cross C, so Ctrl-C first cancels the call through its progress callback."""
    if (threading.current_thread() is not threading.main_thread()
            or signal.getsignal(signal.SIGINT) is not signal.default_int_handler):
        yield
        return
    _state.interrupted = False
    signal.signal(signal.SIGINT, lambda *_: setattr(_state, "interrupted", True))
    try:
        yield
    except Error:
        if not _state.interrupted:
            raise
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        interrupted, _state.interrupted = _state.interrupted, False
    if interrupted:
        raise KeyboardInterrupt


def interruptible_if_long(options: Any, values: int) -> ContextManager[None]:
    """Swapping the signal's handler takes longer than a small prediction, which Ctrl-C can wait for."""
    if values > _FEW_VALUES or options.backend != 0:
        return interruptible()
    options.progress = ProgressCallback(0)
    return contextlib.nullcontext()
