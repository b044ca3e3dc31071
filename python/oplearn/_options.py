"""Keyword arguments as the library's option structs. A keyword has its field's name."""
import ctypes
import difflib
import operator
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import Any, Callable, Collection, Iterable, Mapping, Optional, Sequence, Union

import numpy as np

from ._errors import ArgumentError
from ._library import WarningCallback, call_for_json, warning_callback
from ._progress import ProgressCallback, progress_callback
from ._sources import Expected, Source, encoded, is_name, is_plain, source_of
from ._views import unmasked

MAX_AXES = 4
PerAxis = Union[int, Sequence[int]]


class _PerAxis(ctypes.Structure):
    _fields_ = [("count", c_int), ("values", c_int * MAX_AXES)]


class _Coordinates(ctypes.Structure):
    _fields_ = [("count", c_size_t), ("values", POINTER(c_double))]


# The library's own list of the fields of both structs, so that a new option needs no change here.
_LISTED = sorted(call_for_json("option_list")["fields"],
                 key=lambda field: (field["struct"] != "opl_options", field["offset"]))
_C_TYPES = {"size": c_size_t, "pointer": c_void_p, "source": c_void_p, "uint64": c_uint64, "real": c_double,
            "text": c_char_p, "switch": c_int, "integer": c_int, "word": c_int, "word_set": c_uint,
            "axis_words": _PerAxis, "axis_integers": _PerAxis, "grid": _PerAxis,
            "coordinates": _Coordinates * MAX_AXES}


def _members(struct: str, **pointers: Any) -> list[tuple[str, Any]]:
    return [(field["name"], pointers.get(field["name"], _C_TYPES[field["type"]]))
            for field in _LISTED if field["struct"] == struct]


class NetworkOptions(ctypes.Structure):
    _fields_ = _members("opl_network_options")


class Options(ctypes.Structure):
    _fields_ = _members("opl_options", progress=ProgressCallback, warning=WarningCallback,
                        network=POINTER(NetworkOptions))
    sources: Sequence[Source] = ()
    """Those that its keywords opened."""
    parameter_source: Source
    has_labels = False
    """Whether its parameters may have some, which only calls that take sources compare."""


KEYWORDS = {field["name"]: field for field in _LISTED if "calls" in field}


def _several(value: Any) -> list[Any]:
    return value.split(",") if isinstance(value, str) else list(value) if np.ndim(value) else [value]


def _whole(name: str, value: Any, kind: Any = c_int) -> int:
    words: list[str] = KEYWORDS[name].get("words", [])
    if words:
        if value not in words:
            raise ValueError(f"choose from {', '.join(words)}")
        return words.index(value)
    number = operator.index(bool(value) if isinstance(value, np.bool_) else value)
    if kind(number).value != number:
        raise ValueError("it is out of range")
    return number


def _per_axis(name: str, value: Any) -> _PerAxis:
    values = tuple(_whole(name, entry) for entry in _several(value))
    if not 1 <= len(values) <= MAX_AXES:
        raise ValueError(f"give one value, or one for each of up to {MAX_AXES} axes")
    return _PerAxis(len(values), values)


def _with_names_read(value: Any, opened: list[Source]) -> Any:
    """Coordinates, with arrays in place of data names."""
    if is_name(value):
        opened.append(source_of(value, "coordinate"))
        return np.atleast_1d(opened[-1].read().squeeze())
    if not isinstance(value, (list, tuple)) or not any(map(is_name, value)):
        return value
    return [_with_names_read(axis, opened) for axis in value]


def _coordinates(_name: str, value: Sequence[Optional[Sequence[float]]]) -> Any:
    axes = [value] if value[0] is not None and np.ndim(value[0]) == 0 else value
    if len(axes) > MAX_AXES:
        raise ValueError(f"give positions, or None, for each of up to {MAX_AXES} axes")
    arrays = [np.asarray([] if axis is None else unmasked(axis), dtype=float).tolist() for axis in axes]
    if any(np.isnan(positions).any() for positions in arrays):
        raise ValueError("a position is masked or NaN")
    return (_Coordinates * MAX_AXES)(*(_Coordinates(len(a), (c_double * len(a))(*a)) for a in arrays))


_CONVERTERS: dict[Any, Callable[[str, Any], Any]] = {
    c_int: _whole,
    c_uint64: lambda name, value: _whole(name, value, c_uint64),
    c_uint: lambda name, value: sum({1 << _whole(name, word) for word in _several(value)}),
    c_double: lambda name, value: float(value) or KEYWORDS[name].get("zero", 0.0),
    c_char_p: lambda name, value: encoded(value),
    _PerAxis: _per_axis,
    _Coordinates * MAX_AXES: _coordinates,
}


def _convert(name: str, value: Any) -> Any:
    try:
        field = KEYWORDS[name]
        converted = _CONVERTERS[_C_TYPES[field["type"]]](name, value)
        if converted == 0 and field["type"] in ("integer", "real") and "zero" not in field:
            raise ValueError("give a positive number, or None for the default")
        return converted
    except (TypeError, ValueError, IndexError) as error:
        raise ArgumentError(f"{name} cannot be {value!r}: {error}") from None


def count_of(name: str, value: int) -> c_size_t:
    if not 0 < operator.index(value) < 2 ** 32:
        raise ArgumentError(f"{name} cannot be {value!r}: give a positive number below 2**32")
    return c_size_t(operator.index(value))


def steps_of(steps: Optional[int]) -> c_size_t:
    return c_size_t(0) if steps is None else count_of("steps", steps)


def check_names(names: Iterable[str], allowed: Collection[str]) -> None:
    for name in names:
        if name not in allowed:
            close = [other for other in allowed if name in other] or difflib.get_close_matches(name, allowed)
            raise TypeError(f"{name} is not an option of this call" + (f"; did you mean {close[0]}?" if close else ""))


def options_of(keywords: Mapping[str, Any], kind: type, **named: Any) -> Options:
    """`keywords` are checked against their `kind`, a class of _keywords.py. `named` are a call's own arguments."""
    check_names(keywords, kind.__annotations__)
    options = Options(size=ctypes.sizeof(Options), progress=progress_callback, warning=warning_callback)
    network = NetworkOptions(size=ctypes.sizeof(NetworkOptions))
    opened: list[Source] = []
    for name, value in {**keywords, **named}.items():
        if value is None or name == "progress":
            continue
        if hasattr(options, f"auto_{name}") and isinstance(value, str) and value == "auto":
            setattr(options, f"auto_{name}", 1)
        elif name == "parameters":
            options.parameter_source = source_of(value, "parameter", Expected("n" if is_name(value) else None))
            options.parameters = options.parameter_source._as_parameter_
            options.has_labels = not is_plain(value)
            opened.append(options.parameter_source)
        elif hasattr(network, name):
            setattr(network, name, _convert(name, value))
            options.network = ctypes.pointer(network)
        else:
            setattr(options, name, _convert(name, _with_names_read(value, opened) if "coordinates" in name else value))
    options.sources = opened
    return options
