"""Predictions, in the kind of array that was given or in a file."""
import contextlib
import sys
from typing import TYPE_CHECKING, Any, Mapping, Optional

import numpy as np
from numpy.typing import NDArray

from . import _xarray
from ._errors import ArgumentError
from ._library import WarningCallback, call, warn
from ._options import Options, steps_of
from ._progress import ProgressCallback, ProgressChoice, Watch
from ._sources import Path, Source, is_name, is_plain, sources_of
from ._views import View, masked_like, view_of
from ._writing import check_data_file, is_one_file, write

if TYPE_CHECKING:
    from ._model import Model

_FEW_VALUES = 1 << 15


def warn_if_detached(x: Any, parameters: Any) -> None:
    tracked = getattr(x, "requires_grad", False) or getattr(parameters, "requires_grad", False)
    if tracked is True and sys.modules.get("torch") and sys.modules["torch"].is_grad_enabled():
        warn("no gradient flows back through predict; use oplearn.torch.Module(model), or detach the tensor")


def for_spread(options: Options) -> Options:
    copy = Options.from_buffer_copy(options)
    copy.spread, copy.warning = 1, WarningCallback(0)  # the predictions give the warnings
    vars(copy).update(vars(options))
    return copy


def open_predictions(model: "Model", inputs: Source, steps: Optional[int],
                     options: Options) -> "contextlib.closing[Source]":
    options.scratch_predictions = 1  # nobody sees them if the call fails
    return contextlib.closing(Source("predict_source", model._handle, inputs, steps_of(steps), options))


def _in_place(model: "Model", inputs: View, options: Options, progress: ProgressChoice) -> NDArray[Any]:
    shape = View()
    call("predict_shape", model._handle, inputs, options, shape)
    y = np.empty(shape.shape, shape.dtype)
    options.scratch_predictions = options.finite_predictions = 1
    # Watching a small prediction would take longer than making it, and Ctrl-C can wait that long.
    if not progress and options.backend == 0 and max(y.size, inputs.keeps_alive.size) <= _FEW_VALUES:
        options.progress = ProgressCallback(0)
        call("predict", model._handle, inputs, options, view_of(y))
        return y
    with Watch(progress):
        call("predict", model._handle, inputs, options, view_of(y))
    return y


def predict(model: "Model", x: Any, steps: Optional[int], keywords: Mapping[str, Any], options: Options) -> Any:
    if steps is None and is_plain(x) and not options.has_labels:
        return masked_like(x, _in_place(model, view_of(x), options, keywords.get("progress")))
    inputs, _ = sources_of(x, None, keywords, model)
    with Watch(keywords.get("progress")), open_predictions(model, inputs, steps, options) as predictions:
        values = predictions.read(options)
        if inputs.template is None:
            return masked_like(x, values)
        labels = predictions.labels
    settings = model.settings
    trained = settings["output"].get("labels", {})
    ahead = [dimension.get("name") for dimension in trained.get("dimensions", []) if dimension.get("lead", 0) != 0]
    later = steps is not None or bool(ahead) or "trajectories" in settings["input"]
    return _xarray.put_together(values, labels, x, inputs.template, inputs.labels, ahead + trained.get("moved", []),
                                later)


def predict_to_files(model: "Model", x: Any, steps: Optional[int], output: Optional[Path], spread: Any,
                     keywords: Mapping[str, Any], options: Options) -> None:
    if output is None or (spread and not is_name(spread)):
        raise ArgumentError("to write the predictions and their spread, give a file as output and another as spread")
    if spread and is_one_file(output, spread):
        raise ArgumentError(f"{output} would hold both the predictions and their spread; give them different names")
    inputs, _ = sources_of(x, None, keywords, model)
    # The spread goes first, so that a model without bands fails before any work.
    files = [(spread, for_spread(options)), (output, options)] if spread else [(output, options)]
    for path, _ in files:
        check_data_file(path, inputs, *options.sources)
    for path, chosen in files:
        with Watch(keywords.get("progress")), open_predictions(model, inputs, steps, chosen) as predictions:
            write(path, {"y": predictions}, chosen)
