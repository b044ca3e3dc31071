"""Models: loading and using them."""
from typing import Any, Literal, Optional, Sequence, Union, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _tables
from ._check import check
from ._copies import file_holding, saved_bytes
from ._evaluate import evaluate
from ._figure import figure_of
from ._gradient import gradients
from ._keywords import DataKeywords, LayoutKeywords
from ._library import Handle, call, call_for_json
from ._options import PerAxis, options_of
from ._predict import for_spread, predict, predict_to_files, warn_if_detached
from ._progress import Watch
from ._reports import Evaluation
from ._signatures import Unpack, lists_options
from ._sources import Data, Path, encoded, is_name, sources_of
from ._views import View, array_of, as_array, view_of


class Model:
    """A learned operator. It is immutable, so threads can share it.

    Its methods take data as fit does, and need `parameters` if it was fitted with them. Layouts and points default to
    those that it was fitted with.
    """

    def __init__(self, handle: Handle) -> None:
        """Use fit, load or Model.from_multiplier."""
        self._handle = handle

    @classmethod
    @lists_options
    def from_multiplier(cls, multiplier: ArrayLike, bias: Optional[ArrayLike] = None,
                        **options: Unpack[LayoutKeywords]) -> "Model":
        """A Fourier model from an array of shape (2K_1+1, ..., 2K_d+1, q, p), mode -K first.

        Mode -m must be the conjugate of mode m. The bias has shape (2K_1+1, ..., q). The layout defaults to
        samples, then channels if there are several, then space.
        """
        views = [None if a is None else view_of(as_array(a).astype(np.complex128)) for a in (multiplier, bias)]
        return cls(Handle("model", "model_from_multiplier", *views, options_of(options, LayoutKeywords)))

    @overload
    def predict(self, x: NDArray[Any], grid: Optional[PerAxis] = None, *, parameters: Optional[Data] = None,
                steps: Optional[int] = None, **options: Unpack[DataKeywords]) -> NDArray[Any]: ...

    @overload
    def predict(self, x: NDArray[Any], grid: Optional[PerAxis] = None, *, parameters: Optional[Data] = None,
                steps: Optional[int] = None, spread: Literal[True],
                **options: Unpack[DataKeywords]) -> tuple[NDArray[Any], NDArray[Any]]: ...

    @overload
    def predict(self, x: Data, grid: Optional[PerAxis] = None, *, parameters: Optional[Data] = None,
                steps: Optional[int] = None, spread: Union[bool, Path] = False, output: Optional[Path] = None,
                **options: Unpack[DataKeywords]) -> Any: ...

    @lists_options
    def predict(self, x: Data, grid: Optional[PerAxis] = None, *, parameters: Optional[Data] = None,
                steps: Optional[int] = None, spread: Union[bool, Path] = False, output: Optional[Path] = None,
                **options: Unpack[DataKeywords]) -> Any:
        """The outputs for inputs on any grid, in the outputs' layout, on `grid` (default: the inputs').

        xarray in gives xarray out, and a masked array a masked one. Trajectories are continued from their last
        states. With `steps`, the predictions are fed back in, and all are kept on an axis after the samples. With
        `spread`, a calibrated model returns the predictions and the half-width of their error bands.

        With `output`, they stream to that file and nothing is returned. `spread` then names a second file.
        """
        chosen = options_of(options, DataKeywords, grid=grid, parameters=parameters)
        warn_if_detached(x, parameters)
        if output is not None or (spread and is_name(spread)):
            return predict_to_files(self, x, steps, output, spread, options, chosen)
        if not spread:
            return predict(self, x, steps, options, chosen)
        half_widths = predict(self, x, steps, options, for_spread(chosen))
        return predict(self, x, steps, options, chosen), half_widths

    @lists_options
    def calibrate(self, x: Data, y: Optional[Data] = None, *, parameters: Optional[Data] = None,
                  coverage: Optional[float] = None, **options: Unpack[DataKeywords]) -> "Model":
        """A copy with error bands, from samples that the fit did not see.

        On average over new samples like those, prediction +- spread holds the share `coverage` (default 0.9) of the
        true values.
        """
        chosen = options_of(options, DataKeywords, parameters=parameters, coverage=coverage)
        with Watch(options.get("progress")):
            return Model(Handle("model", "calibrate_sources", self._handle, *sources_of(x, y, options, self), chosen))

    @lists_options
    def gradient(self, x: Data, weights: Data, *, parameters: Optional[Data] = None, grid: Optional[PerAxis] = None,
                 steps: Optional[int] = None, **options: Unpack[DataKeywords]) -> Any:
        """The gradient of sum(weights * predict(x)), shaped as x. With `parameters`, the pair of it and theirs.

        The weights are shaped as the predictions, and so give their grid. For the gradient of a loss, they are its
        derivatives by the predictions. With `steps`, it goes back through that rollout.
        """
        chosen = options_of(options, DataKeywords, grid=grid, parameters=parameters)
        found = gradients(self, x, weights, parameters, steps, options, chosen)
        return found[0] if parameters is None else tuple(found)

    @lists_options
    def evaluate(self, x: Data, y: Optional[Data] = None, *, parameters: Optional[Data] = None,
                 steps: Optional[int] = None, per_sample: Union[bool, Path] = False, plot: Optional[Path] = None,
                 positions: Union[Data, Sequence[Data], None] = None, **options: Unpack[DataKeywords]) -> Evaluation:
        """What `oplearn eval --json` prints: samples, relative_l2, relative_mse, mse, zero_samples, channels and worst.

        For trajectories, `steps` adds "steps": the relative_l2 of each step of a rollout from their first states.
        `per_sample` adds "per_sample": a dict of arrays with an entry for each sample, such as "relative_l2". If it
        names a file, they are written there instead. `plot` draws the errors in an .svg or .png file. For the picture
        of a mesh, `positions` has its nodes', as (nodes, 2 or 3) or as an array for each coordinate.
        """
        chosen = options_of(options, DataKeywords, parameters=parameters)
        return evaluate(self, x, y, steps, per_sample, plot, positions, options, chosen)

    @lists_options
    def check(self, x: Data, y: Optional[Data] = None, *, parameters: Optional[Data] = None,
              **options: Unpack[DataKeywords]) -> dict[str, Any]:
        """Holds the model against the proved reference, given its training data.

        In the result, "passed" is the verdict on what was compared. "agrees", "differs" and "not_checked" are lists
        that say in words what that was, and what was left out.
        """
        chosen = options_of(options, DataKeywords, parameters=parameters)
        with Watch(options.get("progress")):
            return check(self._handle, *sources_of(x, y, options, self), chosen)

    def save(self, path: Path) -> None:
        """Writes an .npz file. An earlier one is replaced only once the new one is whole."""
        call("model_save", self._handle, encoded(path))

    @property
    def settings(self) -> dict[str, Any]:
        """What `oplearn info --json` shows."""
        return dict(call_for_json("model_describe", self._handle))

    def array(self, name: str) -> NDArray[Any]:
        """One of the arrays that settings["arrays"] names, read-only."""
        view = View()
        call("model_array", self._handle, name.encode(), view)
        return array_of(view, self._handle)

    @property
    def multiplier(self) -> NDArray[np.complex128]:
        """Of a Fourier model: shape (2K_1+1, ..., 2K_d+1, q, p), mode -K first."""
        return self.array("multiplier")

    def __repr__(self) -> str:
        settings = self.settings
        sides = [f"{'/'.join(dict.fromkeys(settings[side]['basis']))} {settings[side].get('modes', '')}"
                 for side in ("input", "output")]
        return f"<oplearn.Model: {sides[0]} -> {settings['map']} -> {sides[1]}>"

    def _repr_html_(self) -> str:
        return _tables.of_model(self.settings) + figure_of("model", self._handle).svg()

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if name != "_handle"}
        return _from_bytes, (saved_bytes(self.save),), attributes


def _from_bytes(contents: bytes) -> Model:
    with file_holding(contents) as path:
        return load(path)


def load(path: Path) -> Model:
    """Opens a model that Model.save or the command wrote."""
    return Model(Handle("model", "model_load", encoded(path)))
