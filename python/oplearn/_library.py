"""Calling the C library."""
import ctypes
import json
import os
import re
import threading
import warnings
from typing import Any, NoReturn

from ._errors import BY_STATUS, Error
from ._load import load

library = load()
library.opl_last_error.restype = library.opl_version.restype = ctypes.c_char_p
version: str = library.opl_version().decode()


def _reworded(message: str) -> str:
    """The library names options as flags: --train-grid is train_grid here. And it sees masked values as NaN."""
    message = message.replace(") holds a NaN", ") holds a masked value, a NaN")
    return re.sub(r"(?<![\w/-])--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), message)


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
            warnings.warn(_reworded(os.fsdecode(message)))
    if status != 0:
        raise BY_STATUS.get(status, Error)(_reworded(os.fsdecode(cause)))


def call_for_json(name: str, *arguments: Any) -> dict[str, Any]:
    text = ctypes.c_void_p()
    call(name, *arguments, ctypes.byref(text))
    try:
        result: dict[str, Any] = json.loads(ctypes.string_at(text))
        return result
    finally:
        library.opl_text_free(text)


class Handle:
    """One of the library's objects, made by opl_MAKER and freed with this one."""

    def __init__(self, kind: str, maker: str, *arguments: Any) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self._free = getattr(library, f"opl_{kind}_free")
        call(maker, *arguments, ctypes.byref(self._as_parameter_))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a handle has one owner; copy the model or accumulator that holds it")

    def __del__(self) -> None:
        self._free(self._as_parameter_)
