"""Keyword arguments as the library's option structs. A keyword has its field's name."""
import ctypes
import difflib
import operator
import os
import sys
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import Any, Callable, Iterable, Mapping, Optional, Sequence, Union

import numpy as np

from ._errors import ArgumentError
from ._interrupt import ProgressCallback, progress_callback

MAX_AXES = 4
PerAxis = Union[int, Sequence[int]]


class _PerAxis(ctypes.Structure):
    _fields_ = [("count", c_int), ("values", c_int * MAX_AXES)]


class _Coordinates(ctypes.Structure):
    _fields_ = [("count", c_size_t), ("values", POINTER(c_double))]


class NetworkOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("depth", c_int), ("width", c_int), ("index_dim", c_int), ("nonzeros", c_int),
                ("weight_bound", c_double), ("clip", c_double), ("sizing", c_int), ("intrinsic_dim", c_int),
                ("loss", c_int), ("schedule", c_int), ("weight_decay", c_double), ("validation", c_double)]


class Options(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("backend", c_int), ("precision", c_int), ("threads", c_int), ("seed", c_uint64),
                ("wisdom", c_char_p), ("progress", ProgressCallback), ("progress_context", c_void_p),
                ("team", c_void_p), ("layout", c_char_p), ("output_layout", c_char_p), ("points", _PerAxis),
                ("output_points", _PerAxis), ("coordinates", _Coordinates * MAX_AXES),
                ("output_coordinates", _Coordinates * MAX_AXES), ("grid", _PerAxis), ("basis", _PerAxis),
                ("output_basis", _PerAxis), ("modes", _PerAxis), ("output_modes", _PerAxis), ("energy", c_double),
                ("output_energy", c_double), ("uncentered", c_int), ("map", c_int), ("bias", c_int),
                ("bound", c_double), ("ridge", c_double), ("rcond", c_double), ("train_grid", _PerAxis),
                ("auto_modes", c_int), ("auto_ridge", c_int), ("solver", c_int), ("epochs", c_int),
                ("batch_size", c_int), ("learning_rate", c_double), ("augment", c_uint), ("encoder_share", c_double),
                ("network", POINTER(NetworkOptions)), ("scratch_predictions", c_uint64)]


_NOT_KEYWORDS = {"size", "progress", "progress_context", "team", "auto_modes", "auto_ridge", "network",
                 "scratch_predictions"}
_NETWORK_FIELDS = {field[0]: field[1] for field in NetworkOptions._fields_}
_FIELDS = {**{field[0]: field[1] for field in Options._fields_}, **_NETWORK_FIELDS}
FIT_OPTIONS = [name for name in _FIELDS if name not in _NOT_KEYWORDS and name != "grid"]
RUN_OPTIONS = ["backend", "precision", "threads", "seed", "wisdom"]
APPLY_OPTIONS = [*RUN_OPTIONS, "layout", "output_layout", "points", "output_points", "coordinates",
                 "output_coordinates"]
SOLVE_OPTIONS = ["bias", "bound", "ridge", "rcond"]

_POINTS = ["periodic", "closed", "centered"]
_BASES = ["fourier", "sine", "cosine", "legendre", "grid", "pca"]
_WORDS = {
    "backend": ["fast", "ref"], "precision": ["auto", "double"], "points": _POINTS, "output_points": _POINTS,
    "basis": _BASES, "output_basis": _BASES, "map": ["default", "diagonal", "linear", "mlp", "multi-index"],
    "solver": ["exact", "sgd"], "augment": ["shift", "flip", "transpose"], "sizing": ["fixed", "dense", "sparse"],
    "loss": ["relative", "mse"], "schedule": ["cosine", "constant"],
}
# To the library a zero asks for the default, so where zero itself makes sense it has another spelling.
_ZERO = {"rcond": sys.float_info.min, "weight_decay": -1.0, "validation": -1.0}
_ZERO_IS_THE_DEFAULT = {"seed", "bias", "uncentered", "ridge", "augment"}


def _several(value: Any) -> list[Any]:
    return value.split(",") if isinstance(value, str) else list(value) if np.ndim(value) else [value]


def _whole(name: str, value: Any, kind: Any = c_int) -> int:
    if name in _WORDS:
        if value not in _WORDS[name]:
            raise ValueError(f"choose from {', '.join(_WORDS[name])}")
        return _WORDS[name].index(value)
    number = operator.index(bool(value) if isinstance(value, np.bool_) else value)
    if kind(number).value != number:
        raise ValueError("it is out of range")
    return number


def _per_axis(name: str, value: Any) -> _PerAxis:
    values = tuple(_whole(name, entry) for entry in _several(value))
    if not 1 <= len(values) <= MAX_AXES:
        raise ValueError(f"give one value, or one for each of up to {MAX_AXES} axes")
    return _PerAxis(len(values), values)


def _coordinates(_name: str, value: Sequence[Optional[Sequence[float]]]) -> Any:
    axes = [value] if value[0] is not None and np.ndim(value[0]) == 0 else value
    if len(axes) > MAX_AXES:
        raise ValueError(f"give positions, or None, for each of up to {MAX_AXES} axes")
    arrays = [np.asarray([] if axis is None else axis, dtype=float).tolist() for axis in axes]
    return (_Coordinates * MAX_AXES)(*(_Coordinates(len(a), (c_double * len(a))(*a)) for a in arrays))


_CONVERTERS: dict[Any, Callable[[str, Any], Any]] = {
    c_int: _whole,
    c_uint64: lambda name, value: _whole(name, value, c_uint64),
    c_uint: lambda name, value: sum({1 << _whole(name, word) for word in _several(value)}),
    c_double: lambda name, value: float(value) or _ZERO.get(name, 0.0),
    c_char_p: lambda name, value: os.fsencode(value),
    _PerAxis: _per_axis,
    _Coordinates * MAX_AXES: _coordinates,
}


def _convert(name: str, value: Any) -> Any:
    try:
        converted = _CONVERTERS[_FIELDS[name]](name, value)
        if converted == 0 and name not in _WORDS and name not in _ZERO_IS_THE_DEFAULT:
            raise ValueError("give a positive number, or None for the default")
        return converted
    except (TypeError, ValueError, IndexError) as error:
        raise ArgumentError(f"{name} cannot be {value!r}: {error}") from None


def check_names(names: Iterable[str], allowed: Sequence[str]) -> None:
    for name in names:
        if name not in allowed:
            close = [other for other in allowed if name in other] or difflib.get_close_matches(name, allowed)
            raise TypeError(f"{name} is not an option of this call" + (f"; did you mean {close[0]}?" if close else ""))


def options_of(keywords: Mapping[str, Any], allowed: Sequence[str] = FIT_OPTIONS) -> Options:
    check_names(keywords, allowed)
    options = Options(size=ctypes.sizeof(Options), progress=progress_callback)
    network = NetworkOptions(size=ctypes.sizeof(NetworkOptions))
    for name, value in keywords.items():
        if value is None:
            continue
        if name in ("modes", "ridge") and isinstance(value, str) and value == "auto":
            setattr(options, f"auto_{name}", 1)
        elif name in _NETWORK_FIELDS:
            setattr(network, name, _convert(name, value))
            options.network = ctypes.pointer(network)
        else:
            setattr(options, name, _convert(name, value))
    return options
