"""The library's sources, which it reads a part at a time: over arrays, xarray's objects and named files."""
import ctypes
import json
import os
from typing import Any, Mapping, NamedTuple, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _pandas, _xarray
from ._errors import ArgumentError
from ._library import Handle, call, call_for_json, library
from ._views import View, view_of

Path = Union[str, os.PathLike[str]]
Data = Union[ArrayLike, Path, Mapping[Any, Any]]
"""An array, an xarray DataArray or Dataset, or a name as the command takes it, such as "train.npz:x[:800]"."""

library.opl_source_shape.restype = View


class Source(Handle):
    array: Optional[NDArray[Any]] = None
    """Its values, if they are in memory."""
    template: Any = None
    """If it is over an xarray object: a DataArray with its coordinates."""
    file: Optional[str] = None
    """The one that a memory map or an xarray object was opened from."""

    def __init__(self, maker: Optional[str] = None, *arguments: Any) -> None:
        super().__init__("source", maker, *arguments)

    @property
    def labels(self) -> dict[str, Any]:
        return dict(call_for_json("source_labels", self))

    @property
    def form(self) -> View:
        """Its extents and type."""
        shape: View = library.opl_source_shape(self)
        return shape

    def read(self, options: Optional[ctypes.Structure] = None) -> NDArray[Any]:
        if self.array is not None:
            return self.array
        values = np.empty(self.form.shape, self.form.dtype)
        call("source_copy", self, options, view_of(values))
        return values


class Expected(NamedTuple):
    """What is known of data before it is opened. It decides how files and variables are joined."""

    layout: Optional[str] = None
    variables: Sequence[str] = ()
    moved: Sequence[str] = ()
    """For outputs: the inputs' other coordinates that they do not share, which a model keeps."""


def is_name(data: Any) -> bool:
    return isinstance(data, (str, os.PathLike))


def is_plain(data: Any) -> bool:
    """Whether it is only numbers in memory."""
    return type(data) is np.ndarray or not (is_name(data) or _pandas.is_table(data) or _xarray.is_labelled(data))


def encoded(text: Any) -> bytes:
    """C would end a name at its first NUL, and so take another file."""
    if b"\0" in os.fsencode(text):
        raise ArgumentError(f"{text!r} holds a NUL character, which no name can")
    return os.fsencode(text)


def source_of(data: Any, role: str, expected: Expected = Expected()) -> Source:
    if is_name(data):
        return Source("source_open", encoded(data), expected.layout and encoded(expected.layout))
    template, labels, file = None, None, data.filename if isinstance(data, np.memmap) else None
    if _pandas.is_table(data):
        data, labels = _pandas.taken_apart(data)
    elif _xarray.is_labelled(data):
        file = data.encoding.get("source")
        data, labels, template = _xarray.taken_apart(data, role, expected.layout, expected.variables)
        labels.update({"moved": expected.moved} if expected.moved else {})
    view = view_of(data)
    source = Source("source_from_view", view, f"the {role} array".encode())
    source.array, source.template, source.file = view.keeps_alive, template, file
    if labels is not None:
        call("source_set_labels", source, json.dumps(labels).encode())
    return source


def _expected(options: Mapping[str, Any], settings: Optional[Mapping[str, Any]], paired: bool) -> list[Expected]:
    """The layouts that the library will read the inputs and outputs with, and the variables that a model knows."""
    layout, output_layout = options.get("layout"), options.get("output_layout")
    if settings is None or "input" not in settings:
        return [Expected(layout), Expected(output_layout or layout)]
    inputs, outputs = settings["input"], settings["output"]
    layout = layout or (inputs if paired else inputs.get("trajectories", inputs))["layout"]
    output_layout = output_layout or (layout if inputs["layout"] == outputs["layout"] else outputs["layout"])
    return [Expected(layout, _xarray.variables_in(inputs.get("labels", {}))),
            Expected(output_layout, _xarray.variables_in(outputs.get("labels", {})))]


def sources_of(x: Any, y: Any, options: Mapping[str, Any], model: Any = None) -> tuple[Source, Optional[Source]]:
    """The inputs and any outputs of a call to a model or an accumulator, whose settings only labels and names need."""
    settings = None if model is None or (is_plain(x) and is_plain(y)) else model.settings
    inputs, outputs = _expected(options, settings, y is not None)
    first = source_of(x, "input", inputs)
    if first.template is not None and _xarray.is_labelled(y):
        # Outputs that are the same variables come in the same order, so that a rollout can feed them back.
        variables = _xarray.variables_in(first.labels)
        same = variables if set(variables) == set(getattr(y, "data_vars", ())) else ()
        outputs = Expected(outputs.layout, outputs.variables or same, _xarray.unshared_coordinates(x, y))
    return first, None if y is None else source_of(y, "output", outputs)
