"""Gradients, which the library writes into arrays that are made here."""
from typing import TYPE_CHECKING, Any, Mapping, Optional

import numpy as np
from numpy.typing import NDArray

from . import _xarray
from ._errors import DataError, NumericError
from ._library import call
from ._options import Options, steps_of
from ._predict import open_predictions
from ._progress import Watch
from ._sources import Expected, Source, is_plain, source_of, sources_of
from ._views import masked_like, view_of, view_or_null

if TYPE_CHECKING:
    from ._model import Model


def _room_for(array: NDArray[Any], options: Options) -> NDArray[Any]:
    """Floats for what the library would predict in floats, and doubles otherwise."""
    single = array.dtype in (np.float32, np.float16) and not options.precision
    return np.empty(array.shape, np.float32 if single else np.float64)


def _is_finite(array: NDArray[Any]) -> bool:
    # A sum of squares is the quickest pass, and only huge values need the second.
    with np.errstate(all="ignore"):
        return bool(np.isfinite(np.vdot(array, array)) or np.isfinite(array).all())


def _in_order_of(predictions: Source, weights: Any) -> NDArray[Any]:
    """Weights with the predictions' dimensions are put in their order."""
    predicted = predictions.labels
    source = source_of(weights, "weight", Expected(None, _xarray.variables_in(predicted)))
    given, wanted = ([dimension.get("name", "channel") for dimension in labels["dimensions"]]
                     for labels in (source.labels, predicted))
    if source.template is None or len(given) != len(wanted):
        return source.read()
    reordered = _xarray.reordered_dimension(predicted, predictions.form.shape, source.template, source.labels)
    if reordered is not None:
        raise DataError(f"the weights have {reordered} in another order than the predictions; sort them alike")
    if sorted(given) == sorted(wanted) and len(set(given)) == len(given):
        return source.read().transpose([given.index(name) for name in wanted])
    if any(name in wanted and name != place for name, place in zip(given, wanted)):
        raise DataError(f"the weights have dimensions ({', '.join(given)}), but the predictions have "
                        f"({', '.join(wanted)}); give the weights those")
    return source.read()


def _shaped_as(data: Any, source: Source, values: NDArray[Any]) -> Any:
    if source.template is None:
        return masked_like(data, values, same_points=True)
    labels = source.labels
    return _xarray.put_together(values, _xarray.of_another_quantity(labels), data, source.template, labels)


def gradients(model: "Model", x: Any, weights: Any, parameters: Any, steps: Optional[int],
              keywords: Mapping[str, Any], options: Options) -> list[Any]:
    """By the inputs, and then by the parameters if there are any."""
    inputs, _ = sources_of(x, None, keywords, model)
    given = [(x, inputs), *([] if parameters is None else [(parameters, options.parameter_source)])]
    with Watch(keywords.get("progress")):
        if options.has_labels or not (is_plain(x) and is_plain(weights)):
            # The gradient sees no labels, so the set-up of a prediction compares them.
            with open_predictions(model, inputs, steps, options) as predictions:
                weights = _in_order_of(predictions, weights)
        values = [source.read() for _, source in given]
        found = [_room_for(array, options) for array in values]
        options.scratch_predictions = 1  # nobody sees the arrays if the call fails
        call("gradient_steps", model._handle, view_of(values[0]), steps_of(steps), view_of(weights), options,
             view_of(found[0]), view_or_null(None if parameters is None else found[1]))
    if not all(map(_is_finite, found)):
        advice = ', or use precision="double"' if found[0].dtype == np.float32 else ""
        raise NumericError(f"the gradient overflows; rescale the inputs or the weights{advice}")
    return [_shaped_as(*data, gradient) for data, gradient in zip(given, found)]
