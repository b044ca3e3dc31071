"""Calling the C library."""
import ctypes
import json
import os
import re
import sys
import threading
import warnings
from types import FrameType
from typing import Any, NoReturn, Optional

from ._errors import BY_STATUS, DataWarning, Error
from ._load import load

library = load()
library.opl_last_error.restype = library.opl_version.restype = ctypes.c_char_p
version: str = library.opl_version().decode()


def reworded(message: str) -> str:
    """The library names options as flags: --train-grid is train_grid here. And it sees masked values as NaN."""
    message = message.replace(") holds a NaN", ") holds a masked value, a NaN")
    message = re.sub(r"(--[a-z-]*coordinates) (\d)=FILE:\S+", r"\1, as its entry for space axis \2", message)
    message = message.replace("fit --auto", "fit with auto=True")
    return re.sub(r"(?<![\w/-])--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), message)


def warn(message: str) -> None:
    """Python shows a warning once for each line that it blames, so that must be the caller's."""
    level, package = 1, os.path.dirname(__file__)
    frame: Optional[FrameType] = sys._getframe()
    while frame is not None and os.path.dirname(frame.f_code.co_filename) == package:
        level, frame = level + 1, frame.f_back
    warnings.warn(reworded(message), DataWarning, stacklevel=level)


class _Pending(threading.local):
    """Warnings wait for the end of their call, since a filter may make them exceptions, which cannot cross C."""

    def __init__(self) -> None:
        self.messages: list[bytes] = []


_pending = _Pending()
WarningCallback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_char_p)
warning_callback = WarningCallback(lambda _context, message: _pending.messages.append(message))


def call(name: str, *arguments: Any) -> None:
    """Calls opl_NAME, whose arguments are all pointers or ctypes numbers. Structs are passed by reference."""
    passed = [ctypes.byref(a) if isinstance(a, ctypes.Structure) else a for a in arguments]
    status = getattr(library, f"opl_{name}")(*passed)
    cause = library.opl_last_error() if status != 0 else b""
    if _pending.messages:
        messages, _pending.messages = _pending.messages, []
        for message in messages:
            warn(os.fsdecode(message))
    if status != 0:
        raise BY_STATUS.get(status, Error)(reworded(os.fsdecode(cause)))


def call_for_json(name: str, *arguments: Any) -> Any:
    text = ctypes.c_void_p()
    try:
        call(name, *arguments, ctypes.byref(text))
        return json.loads(ctypes.string_at(text))
    finally:
        library.opl_text_free(text)


class Handle:
    """One of the library's objects, made by opl_MAKER and freed with this one. Without a maker it is to be filled."""

    def __init__(self, kind: str, maker: Optional[str] = None, *arguments: Any) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self._free = getattr(library, f"opl_{kind}_free")
        self.address = ctypes.byref(self._as_parameter_)
        if maker is not None:
            call(maker, *arguments, self.address)

    def close(self) -> None:
        """For one that needs another to outlive it: the garbage collector keeps to no order."""
        self._free(self._as_parameter_)
        self._as_parameter_.value = None

    def __reduce__(self) -> NoReturn:
        raise TypeError("a handle has one owner; copy the model or accumulator that holds it")

    def __del__(self) -> None:
        self.close()
