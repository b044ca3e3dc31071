"""Subedi and Tewari's bounds on the excess risk of the Fourier estimator."""
import ctypes
import numbers
from typing import Any, Optional

from ._errors import ArgumentError
from ._keywords import DataKeywords
from ._library import call_for_json, warn
from ._options import options_of
from ._progress import Watch
from ._signatures import Unpack, lists_options
from ._sources import Data, sources_of


class _Request(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("axes", ctypes.c_int), ("smoothness", ctypes.c_int),
                *((name, ctypes.c_double) for name in ("norm", "bound", "samples", "grid", "modes", "risk"))]


def _request_of(**given: Any) -> _Request:
    request = _Request(ctypes.sizeof(_Request))
    for name, value in given.items():
        is_whole = isinstance(getattr(request, name), int)
        if value is None:
            continue
        if not isinstance(value, numbers.Integral if is_whole else numbers.Real) or not 0 < float(value) < (
                2 ** 31 if is_whole else float("inf")):
            raise ArgumentError(f"{name} cannot be {value!r}: give a positive {'whole ' * is_whole}number, or None")
        setattr(request, name, value)
    return request


@lists_options
def bound(x: Optional[Data] = None, y: Optional[Data] = None, *, axes: Optional[int] = None,
          smoothness: Optional[int] = None, norm: Optional[float] = None, bound: Optional[float] = None,
          samples: Optional[float] = None, grid: Optional[float] = None, modes: Optional[float] = None,
          risk: Optional[float] = None, parameters: Optional[Data] = None,
          **options: Unpack[DataKeywords]) -> dict[str, Any]:
    """What `oplearn bound --json` prints: the "upper" and "lower" bounds term by term, and their failed hypotheses.

    The fields have `axes` space axes, and at most the `norm` B in the Sobolev space of order `smoothness`. No
    multiplier exceeds `bound`. A fit has `samples` samples, `grid` points on each axis, and keeps the modes
    -`modes`..`modes`. Data supplies whatever is not given. With `risk`, the sizes that are not given are chosen so
    that the upper bound is at most that.
    """
    request = _request_of(axes=axes, smoothness=smoothness, norm=norm, bound=bound, samples=samples, grid=grid,
                          modes=modes, risk=risk)
    chosen = options_of(options, DataKeywords, parameters=parameters)
    with Watch(options.get("progress")):
        report = call_for_json("bound", request, *((None, None) if x is None else sources_of(x, y, options)), chosen)
    for warning in report["warnings"]:
        warn(warning["message"])
    return dict(report)
