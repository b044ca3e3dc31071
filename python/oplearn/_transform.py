"""Fourier coefficients, and the reference's bound on their errors."""
from typing import Any, NamedTuple, Optional

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._interrupt import interruptible
from ._library import call
from ._options import TRANSFORM_OPTIONS, PerAxis, options_of
from ._views import View, view_of, view_or_null


class Transform(NamedTuple):
    """Both have shape (n, channels, 2K_1+1, ..., 2K_d+1), mode -K first. Only the reference has a bound."""

    coefficients: NDArray[np.complex128]
    bound: Optional[NDArray[np.float64]]


def transform(x: ArrayLike, modes: Optional[PerAxis] = None, **options: Any) -> Transform:
    """The coefficients of modes -K..K (default: all below Nyquist), and with backend="ref" a bound on each one's error.

    A coefficient is the mean of u(x) exp(-2 pi i <m,x>), halved for each axis on which m is the Nyquist mode. The
    bound is proved, and covers the reference's own rounding: code that is tested against it needs an allowance for its
    own. The options are those of `oplearn transform`, such as layout="ncxy" and points="centered".
    """
    inputs, shape = view_of(x), View()
    chosen = options_of({"modes": modes, **options}, TRANSFORM_OPTIONS)
    call("transform_shape", inputs, chosen, shape)
    coefficients = np.empty(shape.shape, np.complex128)
    bound = np.empty(shape.shape) if options.get("backend") == "ref" else None
    chosen.scratch_predictions = 1  # nobody sees the arrays if the call fails
    with interruptible():
        call("transform", inputs, chosen, view_of(coefficients), view_or_null(bound))
    return Transform(coefficients, bound)
