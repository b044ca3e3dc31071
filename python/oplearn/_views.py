"""NumPy arrays as the library's views, and back, without copies."""
import ctypes
from typing import Any, Optional, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import DataError

MAX_RANK = 8
TYPES = [np.dtype(name) for name in ("float64 float32 float16 bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 "
                                     "complex128").split()]


class View(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("type", ctypes.c_int), ("rank", ctypes.c_int),
                ("extents", ctypes.c_size_t * MAX_RANK), ("strides", ctypes.c_ssize_t * MAX_RANK)]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.extents[:self.rank])

    @property
    def dtype(self) -> "np.dtype[Any]":
        index: int = self.type
        return TYPES[index]


def _is_short_float(values: Any) -> bool:
    """Of PyTorch's or JAX's types that NumPy lacks. float32 holds their values exactly."""
    return str(getattr(values, "dtype", "")).removeprefix("torch.").startswith(("bfloat16", "float8"))


def _detached(tensor: Any) -> Any:
    """A tensor that tracks gradients shares its memory only once detached."""
    return tensor.detach().float() if _is_short_float(tensor) else tensor.detach()


def unmasked(values: Any, depth: int = 0) -> Any:
    """`values` as an array, or as nested lists of arrays and numbers, with NaN for what is masked.

    NumPy would drop the masks among them.
    """
    if isinstance(values, Sequence) and not isinstance(values, (str, bytes, memoryview)) and depth <= MAX_RANK:
        return values if set(map(type, values)) <= {float, int} else [unmasked(item, depth + 1) for item in values]
    array = np.asanyarray(_detached(values) if hasattr(values, "detach") else values)
    if _is_short_float(array):
        return array.astype(np.float32)
    if array.dtype.kind in "biufc" and isinstance(array, np.ma.MaskedArray) and np.any(array.mask):
        return np.where(array.mask, np.nan, array.data)
    return array


def as_array(values: Any) -> NDArray[Any]:
    array = np.asarray(unmasked(values))
    if array.dtype.kind not in "biufc":
        raise DataError(f"an array of {array.dtype} holds no numbers; convert it to floats")
    if array.ndim > MAX_RANK:
        raise DataError(f"the array has {array.ndim} axes; the limit is {MAX_RANK}")
    native = array.dtype.newbyteorder("=")
    return array.astype(native if native in TYPES else np.complex128 if native.kind == "c" else np.float64, copy=False)


def view_of(values: Any) -> View:
    ready = type(values) is np.ndarray and values.dtype in TYPES and values.ndim <= MAX_RANK
    array: Any = values if ready else as_array(values)
    view = View(array.ctypes.data, TYPES.index(array.dtype), array.ndim, array.shape, array.strides)
    view.keeps_alive = array
    return view


def view_or_null(values: Optional[ArrayLike]) -> Optional[View]:
    return None if values is None else view_of(values)


class _Borrowed:
    def __init__(self, view: View, owner: object) -> None:
        self.owner = owner
        self.__array_interface__ = {"version": 3, "data": (view.data, True), "typestr": view.dtype.str,
                                    "shape": view.shape, "strides": tuple(view.strides[:view.rank])}


def masked_like(given: Any, result: NDArray[Any], same_points: bool = False) -> NDArray[Any]:
    """If `given` is a masked array, so is the result: where it is NaN, or with `same_points` where `given` is."""
    if not isinstance(given, np.ma.MaskedArray):
        return result
    masked = result.view(np.ma.MaskedArray)
    masked.mask = given.mask if same_points else np.isnan(result)
    return masked


def array_of(view: View, owner: object) -> NDArray[Any]:
    """A read-only array over memory that lasts as long as `owner`."""
    return np.asarray(_Borrowed(view, owner))
