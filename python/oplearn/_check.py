"""Holding a model against the proved reference."""
import ctypes
from typing import Any, Optional

from ._library import Handle, call
from ._options import Options
from ._sources import Source


class _Result(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("passed", ctypes.c_int), ("modes_checked", ctypes.c_size_t),
                ("points_checked", ctypes.c_size_t), ("mode_discrepancy", ctypes.c_double),
                ("point_discrepancy", ctypes.c_double), ("agrees", ctypes.c_char * 1024),
                ("differs", ctypes.c_char * 1024), ("not_checked", ctypes.c_char * 1024)]


def check(model: Handle, inputs: Source, outputs: Optional[Source], options: Options) -> dict[str, Any]:
    result = _Result(ctypes.sizeof(_Result))
    call("check_sources", model, inputs, outputs, options, result)
    fields = {field[0]: getattr(result, field[0]) for field in result._fields_[1:]}
    lines = {name: text.decode(errors="replace").splitlines() for name, text in fields.items()
             if isinstance(text, bytes)}
    return {**fields, **lines, "passed": bool(result.passed)}
