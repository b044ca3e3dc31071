"""Rollouts, which the library computes through sources."""
import ctypes
import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError
from ._library import Handle, call, library
from ._options import Options
from ._views import View, array_of

library.opl_source_shape.restype = View


def step_count(steps: int) -> ctypes.c_size_t:
    if not 0 < operator.index(steps) < 2 ** 32:
        raise ArgumentError(f"steps cannot be {steps!r}: give a positive number below 2**32, or None")
    return ctypes.c_size_t(operator.index(steps))


def _source_of(inputs: View) -> Handle:
    return Handle("source", "source_from_view", inputs, b"the input array")


def roll_out(model: Handle, inputs: View, steps: int, options: Options) -> NDArray[Any]:
    source = _source_of(inputs)
    predictions = Handle("source", "predict_source", model, source, step_count(steps), options)
    shape, values = library.opl_source_shape(predictions), View()
    call("source_read", predictions, View().extents, shape.extents, values)
    return np.array(array_of(values, predictions), order="C")


def errors_by_step(model: Handle, inputs: View, steps: int, options: Options) -> list[float]:
    count = step_count(steps)
    errors = np.empty(count.value)
    call("evaluate_steps", model, _source_of(inputs), count, options, errors.ctypes)
    return [float(error) for error in errors]
