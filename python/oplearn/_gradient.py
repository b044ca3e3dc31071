"""Gradients, which the library writes into arrays that are made here."""
import ctypes
from typing import Any, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Handle, call
from ._options import Options
from ._steps import step_count
from ._views import View, view_of, view_or_null


def _room_for(array: View, options: Options) -> NDArray[Any]:
    """Floats for what the library would predict in floats, and doubles otherwise."""
    single = array.dtype in (np.float32, np.float16) and not options.precision
    return np.empty(array.shape, np.float32 if single else np.float64)


def gradients(model: Handle, x: ArrayLike, weights: ArrayLike, parameters: Optional[ArrayLike], steps: Optional[int],
              options: Options) -> list[NDArray[Any]]:
    """By the inputs, and then by the parameters if there are any."""
    inputs = view_of(x)
    by_inputs = _room_for(inputs, options)
    by_parameters = None if parameters is None else _room_for(view_of(parameters), options)
    options.scratch_predictions = 1  # nobody sees the arrays if the call fails
    call("gradient_steps", model, inputs, ctypes.c_size_t(0) if steps is None else step_count(steps), view_of(weights),
         options, view_of(by_inputs), view_or_null(by_parameters))
    return [by_inputs] if by_parameters is None else [by_inputs, by_parameters]
