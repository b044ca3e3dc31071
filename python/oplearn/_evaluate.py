"""A model's errors, and where they are."""
import ctypes
import math
from typing import Any, Optional

from numpy.typing import NDArray

from ._interrupt import interruptible
from ._library import Handle, call, call_for_json, library
from ._options import Options
from ._steps import source_of, step_count
from ._views import View, array_of

library.opl_evaluation_column.restype = ctypes.c_char_p


class _Request(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("steps", ctypes.c_size_t), ("per_sample", ctypes.c_int),
                ("examples", ctypes.c_int)]


def _columns(evaluation: Handle) -> dict[str, NDArray[Any]]:
    columns: dict[str, NDArray[Any]] = {}
    while name := library.opl_evaluation_column(evaluation, ctypes.c_size_t(len(columns))):
        view = View()
        call("evaluation_array", evaluation, name, view)
        columns[name.decode()] = array_of(view, evaluation).copy()
    return columns


def evaluate(model: Handle, inputs: View, outputs: Optional[View], steps: Optional[int], per_sample: bool,
             options: Options) -> dict[str, Any]:
    request = _Request(ctypes.sizeof(_Request), 0 if steps is None else step_count(steps), bool(per_sample))
    sources = source_of(inputs), None if outputs is None else source_of(outputs, b"the output array")
    with interruptible():
        evaluation = Handle("evaluation", "evaluation_create", model, *sources, request, options)
    errors = call_for_json("evaluation_describe", evaluation)
    errors.update({key: math.nan for key, value in errors.items() if value is None})
    if steps is not None:
        errors["steps"] = [math.nan if error is None else error for error in errors["steps"]]
    return {**errors, "per_sample": _columns(evaluation)} if per_sample else errors
