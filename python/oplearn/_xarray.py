"""xarray's objects as values and the library's labels, and back. It imports nothing that the caller has not."""
import sys
from typing import Any, Iterable, Mapping, Optional, Sequence

import numpy as np
from numpy.typing import NDArray

from ._errors import DataError
from ._views import as_array

Labels = dict[str, Any]
_TEXTS = ("units", "long_name", "standard_name", "calendar")


def _xr() -> Any:
    return sys.modules["xarray"]


def is_labelled(data: Any) -> bool:
    return sys.modules.get("xarray") is not None and isinstance(data, (_xr().DataArray, _xr().Dataset))


def text_of(value: Any) -> str:
    """As the library's JSON can hold it."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return text.encode(errors="replace").decode().replace("\0", "")


def _texts_of(name: Any, attributes: Mapping[Any, Any]) -> Labels:
    texts = {"name": name, **{key: attributes.get(key) for key in _TEXTS}}
    return {key: text_of(value) for key, value in texts.items() if value is not None}


def _attributes_of(labels: Labels) -> dict[str, str]:
    return {key: labels[key] for key in _TEXTS if key in labels}


def _is_time(coordinate: Any) -> bool:
    """Dates, of any calendar, or durations."""
    kind = coordinate.dtype.kind
    return kind in "mM" or (kind == "O" and coordinate.size > 0 and hasattr(coordinate.values.flat[0], "calendar"))


def _dimension_of(array: Any, name: Any) -> Labels:
    if name not in array.coords or array.coords[name].dims != (name,):
        return _texts_of(name, {})
    coordinate = array.coords[name]
    values, texts = coordinate.values, _texts_of(name, coordinate.attrs)
    if _is_time(coordinate) and not coordinate.isnull().any():
        # As numbers in CF's units, which is how a NetCDF file has them.
        numbers = _xr().conventions.encode_cf_variable(_xr().Variable("time", values))
        values, texts = numbers.values, {**texts, **_texts_of(None, numbers.attrs)}
    if values.dtype.kind in "iuf" and np.isfinite(values).all():
        return {**texts, "values": values.astype(float).tolist()}
    return {**texts, "texts": [text_of(value) for value in values]}


def _labels_of(array: Any) -> Labels:
    return {**_texts_of(array.name, array.attrs), "dimensions": [_dimension_of(array, name) for name in array.dims]}


def _stacking_axis(labels: Labels) -> Optional[int]:
    return next((a for a, dimension in enumerate(labels.get("dimensions", [])) if "variables" in dimension), None)


def variables_in(labels: Labels) -> list[str]:
    axis = _stacking_axis(labels)
    variables = [labels] if axis is None else labels["dimensions"][axis]["variables"]
    return [variable["name"] for variable in variables if "name" in variable]


def unshared_coordinates(inputs: Any, outputs: Any) -> list[str]:
    """Those beside the dimensions' own that the outputs have with other values, such as a later time."""
    return [text_of(name) for name, coordinate in inputs.coords.items()
            if name not in inputs.dims and name in outputs.coords
            and not coordinate.variable.equals(outputs.coords[name].variable)]


def of_another_quantity(labels: Labels) -> Labels:
    """With the names and coordinates, but without what describes the values."""
    dimensions = [{"variables": [{"name": name} for name in variables_in(labels)]} if "variables" in dimension
                  else dimension for dimension in labels["dimensions"]]
    return {**_texts_of(labels.get("name"), {}), "dimensions": dimensions}


def _chosen_variables(dataset: Any, role: str, known: Sequence[str]) -> list[Any]:
    """Those that a model knows, in its order; or else all but the coordinates' bounds."""
    bounds = [coordinate.attrs.get("bounds") for coordinate in dataset.coords.values()]
    names = known if known and all(name in dataset.data_vars for name in known) else dataset.data_vars
    arrays = [dataset[name] for name in names if name not in bounds]
    if not arrays or any(set(array.dims) != set(arrays[0].dims) for array in arrays):
        listed = ", ".join(f"{array.name}{array.dims}" for array in arrays) or "no variables"
        raise DataError(f"the {role} data set has {listed}; to make channels, choose some that have the same "
                        'dimensions, as in data[["u", "v"]]')
    return [array.transpose(*arrays[0].dims) for array in arrays]


def _channel_axis(layout: Optional[str], rank: int) -> int:
    """A model also reads data with fewer sample axes, so the place is counted from the end that has none."""
    before, channel, after = (layout or "").partition("c")
    if not channel:
        return rank - 1
    return min(len(before), rank - 1) if {"n", "s"} & set(after) else max(rank - 1 - len(after), 0)


def taken_apart(data: Any, role: str, layout: Optional[str], known: Sequence[str]) -> tuple[Any, Labels, Any]:
    """The values, their labels, and a DataArray with the coordinates. A Dataset's variables become channels."""
    arrays = [data] if isinstance(data, _xr().DataArray) else _chosen_variables(data, role, known)
    labels = _labels_of(arrays[0])
    if len(arrays) == 1:
        return arrays[0].values, labels, arrays[0]
    if layout and "c" not in layout and len(layout) == arrays[0].ndim:
        raise DataError(f"the {role} data set has {len(arrays)} variables, which become channels; add a c to the "
                        f"layout '{layout}', or choose one variable")
    axis, dimensions = _channel_axis(layout, arrays[0].ndim + 1), labels["dimensions"]
    dimensions.insert(axis, {"variables": [_texts_of(array.name, array.attrs) for array in arrays]})
    labels = {"name": ",".join(text_of(array.name) for array in arrays), "dimensions": dimensions}
    return np.stack([as_array(array.values) for array in arrays], axis), labels, arrays[0]


def _coordinate_of(dimension: Labels, name: Any, given: Any) -> Any:
    """Times are decoded, unless the `given` coordinate of that name shows that the caller keeps them as numbers."""
    attributes = _attributes_of(dimension)
    variable = _xr().Variable((name,), np.array(dimension.get("values") or dimension["texts"]), attributes)
    if not (" since " in attributes.get("units", "") if given is None else _is_time(given)) or "texts" in dimension:
        return variable
    times = _xr().decode_cf(_xr().Dataset({"times": variable}), decode_timedelta=True)["times"]
    # A third of a day is no exact double. Other calendars' dates have no nanoseconds to round.
    return _xr().Variable((name,), (times.dt.round("us") if times.dtype.kind in "mM" else times).values, times.attrs)


def _free_name(name: str, taken: Sequence[Any]) -> str:
    return next(free for free in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 2))) if free not in taken)


def _kept_coordinates(given: Any, unchanged: Mapping[Any, Any], names: Sequence[Any], moved: Iterable[str],
                      later: bool) -> Any:
    """The inputs' coordinates that lie along `unchanged` dimensions, which maps them to their new names, or along none.

    One that is not the predictions' own, such as an earlier time, is named input_NAME.
    """
    kept = given.coords.to_dataset()
    kept = kept.drop_dims([name for name in kept.dims if name not in unchanged])
    stale = {name: f"input_{name}" for name, coordinate in kept.coords.items()
             if name not in kept.dims and (name in names or name in moved or (later and _is_time(coordinate)))}
    renamed = {**stale, **{old: new for old, new in unchanged.items() if old != new and old in kept.dims}}
    # In a forecast from a forecast, the earlier input_NAME gives way.
    return kept.drop_vars(renamed.values(), errors="ignore").rename(renamed).coords


def reordered_dimension(labels: Labels, shape: Sequence[int], template: Any, own_labels: Labels) -> Any:
    """A dimension on which `template` has the coordinates that the labels give, but in another order; or None."""
    wanted = put_together(np.broadcast_to(0.0, shape), labels, template, template, own_labels).indexes
    return next((name for name, index in template.indexes.items()
                 if name in wanted and not index.equals(wanted[name]) and set(index) == set(wanted[name])), None)


def _variables_apart(array: Any, labels: Labels, as_dataset: bool) -> Any:
    axis = _stacking_axis(labels)
    if axis is not None:
        return _xr().Dataset({
            variable.get("name", f"channel_{c}"):
                array.isel({array.dims[axis]: c}, drop=True).assign_attrs(_attributes_of(variable))
            for c, variable in enumerate(labels["dimensions"][axis]["variables"])})
    if not as_dataset:
        return array
    return array.to_dataset(name=_free_name(labels.get("name", "y"), [*array.dims, *array.coords]))


def put_together(values: NDArray[Any], labels: Labels, data: Any, template: Any, input_labels: Labels,
                 moved: Sequence[str] = (), later: bool = False) -> Any:
    """A result for `data`, of which taken_apart gave `template`. It is a Dataset if either has variables.

    Where the labels repeat the inputs', the inputs' own coordinates are taken, with their types and companions. But
    those that are `moved` do not hold for the result, nor any time if it is `later`.
    """
    given = [dimension for dimension in input_labels["dimensions"] if "name" in dimension]
    originals = {dimension["name"]: (name, dimension) for name, dimension in zip(template.dims, given)}
    names: list[Any] = []
    unchanged, coordinates = {}, {}
    for extent, dimension in zip(values.shape, labels["dimensions"]):
        text = dimension.get("name", "channel")
        old, before = originals.get(text) or originals.get(text.removeprefix("input_")) or (None, {})
        name = _free_name(old if before.get("name") == text else text, names)
        names.append(name)
        if (before and old not in unchanged and template.sizes[old] == extent
                and all(dimension.get(key) == before.get(key) for key in ("values", "texts"))):
            unchanged[old] = name
        elif "values" in dimension or "texts" in dimension:
            coordinates[name] = _coordinate_of(dimension, name, template[old] if old in template.coords else None)
    array = _xr().DataArray(values, coordinates, names, labels.get("name"), _attributes_of(labels))
    array = array.assign_coords(_kept_coordinates(template, unchanged, names, moved, later))
    return _variables_apart(array, labels, isinstance(data, _xr().Dataset))
