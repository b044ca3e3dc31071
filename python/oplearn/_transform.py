"""Fourier coefficients, and the reference's bound on their errors."""
import contextlib
from typing import Any, NamedTuple, Optional, overload

import numpy as np
from numpy.typing import NDArray

from ._keywords import TransformKeywords
from ._library import call
from ._options import Options, PerAxis, options_of
from ._progress import Watch
from ._signatures import Unpack, lists_options
from ._sources import Data, Path, Source, is_plain, sources_of
from ._views import View, view_of, view_or_null
from ._writing import check_data_file, write


class Transform(NamedTuple):
    """Both have shape (n, channels, 2K_1+1, ..., 2K_d+1), mode -K first. Only the reference has a bound."""

    coefficients: NDArray[np.complex128]
    bound: Optional[NDArray[np.float64]]


def _in_place(inputs: View, has_bound: bool, options: Options) -> Transform:
    shape = View()
    call("transform_shape", inputs, options, shape)
    result = Transform(np.empty(shape.shape, np.complex128), np.empty(shape.shape) if has_bound else None)
    options.scratch_predictions = 1  # nobody sees the arrays if the call fails
    call("transform", inputs, options, view_of(result.coefficients), view_or_null(result.bound))
    return result


def _streamed(inputs: Source, has_bound: bool, output: Optional[Path], options: Options) -> Optional[Transform]:
    bound = Source()
    with contextlib.closing(Source()) as coefficients:
        call("transform_source", inputs, options, coefficients.address, bound.address if has_bound else None)
        if output is None:
            return Transform(coefficients.read(), bound.read() if has_bound else None)
        write(output, {"coefficients": coefficients, **({"bound": bound} if has_bound else {})}, options)
    return None


@overload
def transform(x: Data, modes: Optional[PerAxis] = None, **options: Unpack[TransformKeywords]) -> Transform: ...


@overload
def transform(x: Data, modes: Optional[PerAxis] = None, *, output: Path,
              **options: Unpack[TransformKeywords]) -> None: ...


@lists_options
def transform(x: Data, modes: Optional[PerAxis] = None, *, output: Optional[Path] = None,
              **options: Unpack[TransformKeywords]) -> Any:
    """The coefficients of the `modes` -K..K (default: all below Nyquist), and with backend="ref" their error bounds.

    A coefficient is the mean of u(x) exp(-2 pi i <m,x>), halved for each axis on which m is the Nyquist mode. The
    bound is proved, and covers the reference's own rounding: code that is tested against it needs an allowance for its
    own. With `output`, they stream to that .npz file and nothing is returned.
    """
    chosen, has_bound = options_of(options, TransformKeywords, modes=modes), options.get("backend") == "ref"
    with Watch(options.get("progress")):
        if output is None and is_plain(x):
            return _in_place(view_of(x), has_bound, chosen)
        inputs, _ = sources_of(x, None, options)
        if output is not None:
            check_data_file(output, inputs)
        return _streamed(inputs, has_bound, output, chosen)
