"""Models: fitting, loading and using them."""
import ctypes
import os
from typing import Any, Literal, Optional, Union, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._copies import file_holding, saved_bytes
from ._errors import ArgumentError, NumericError
from ._evaluate import evaluate
from ._gradient import gradients
from ._interrupt import interruptible, interruptible_if_long
from ._library import Handle, WarningCallback, call, call_for_json
from ._options import APPLY_OPTIONS, Options, PerAxis, options_of
from ._steps import roll_out
from ._views import View, array_of, view_of, view_or_null

Path = Union[str, "os.PathLike[str]"]


class _CheckResult(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("passed", ctypes.c_int), ("modes_checked", ctypes.c_size_t),
                ("points_checked", ctypes.c_size_t), ("mode_discrepancy", ctypes.c_double),
                ("point_discrepancy", ctypes.c_double), ("agrees", ctypes.c_char * 1024),
                ("differs", ctypes.c_char * 1024), ("not_checked", ctypes.c_char * 1024)]


def _fields_of(result: ctypes.Structure) -> dict[str, Any]:
    return {field[0]: getattr(result, field[0]) for field in result._fields_[1:]}


def _is_finite(array: NDArray[Any]) -> bool:
    # A sum of squares is the quickest pass, and only huge values need the second.
    with np.errstate(all="ignore"):
        return bool(np.isfinite(np.vdot(array, array)) or np.isfinite(array).all())


class Model:
    """A learned operator. It is immutable, so threads can share it."""

    def __init__(self, handle: Handle) -> None:
        """Use fit, load or Model.from_multiplier."""
        self._handle = handle

    @classmethod
    def from_multiplier(cls, multiplier: ArrayLike, bias: Optional[ArrayLike] = None, **options: Any) -> "Model":
        """A Fourier model from an array of shape (2K_1+1, ..., 2K_d+1, q, p), mode -K first.

        Mode -m must be the conjugate of mode m. The bias has shape (2K_1+1, ..., q). The layout defaults to
        samples, then channels if there are several, then space.
        """
        views = [None if a is None else view_of(view_of(a).keeps_alive.astype(np.complex128))
                 for a in (multiplier, bias)]
        chosen = options_of(options, ["layout", "output_layout", "points", "output_points"])
        return cls(Handle("model", "model_from_multiplier", *views, chosen))

    @overload
    def predict(self, x: ArrayLike, grid: Optional[PerAxis] = None, *, steps: Optional[int] = None,
                spread: Literal[False] = False, **options: Any) -> NDArray[Any]: ...

    @overload
    def predict(self, x: ArrayLike, grid: Optional[PerAxis] = None, *, steps: Optional[int] = None,
                spread: Literal[True], **options: Any) -> tuple[NDArray[Any], NDArray[Any]]: ...

    def predict(self, x: ArrayLike, grid: Optional[PerAxis] = None, *, steps: Optional[int] = None,
                spread: bool = False, **options: Any) -> Any:
        """The outputs for inputs on any grid, in the outputs' layout, on `grid` (default: the inputs').

        Trajectories are continued from their last states. With `steps`, the predictions are fed back in, and all are
        kept on an axis after the samples. With `spread`, a calibrated model returns the predictions and the half-width
        of their error bands.
        """
        inputs, chosen = view_of(x), options_of({"grid": grid, **options}, [*APPLY_OPTIONS, "grid"])
        if not spread:
            return self._apply(inputs, steps, chosen)
        for_spread = Options.from_buffer_copy(chosen)
        for_spread.spread, for_spread.warning = 1, WarningCallback(0)  # the predictions give the warnings
        half_widths = self._apply(inputs, steps, for_spread)
        return self._apply(inputs, steps, chosen), half_widths

    def _apply(self, inputs: View, steps: Optional[int], chosen: Options) -> NDArray[Any]:
        if steps is not None:
            with interruptible():
                return roll_out(self._handle, inputs, steps, chosen)
        shape = View()
        call("predict_shape", self._handle, inputs, chosen, shape)
        y = np.empty(shape.shape, shape.dtype)
        chosen.scratch_predictions = 1  # nobody sees y if the call fails
        chosen.finite_predictions = 1
        with interruptible_if_long(chosen, max(y.size, inputs.keeps_alive.size)):
            call("predict", self._handle, inputs, chosen, view_of(y))
        return y

    def calibrate(self, x: ArrayLike, y: Optional[ArrayLike] = None, *, coverage: Optional[float] = None,
                  **options: Any) -> "Model":
        """A copy with error bands, from samples that the fit did not see.

        On average over new samples like those, prediction +- spread holds the share `coverage` (default 0.9) of the
        true values.
        """
        chosen = options_of({"coverage": coverage, **options}, [*APPLY_OPTIONS, "coverage"])
        with interruptible():
            return Model(Handle("model", "calibrate", self._handle, view_of(x), view_or_null(y), chosen))

    @overload
    def gradient(self, x: ArrayLike, weights: ArrayLike, *, parameters: None = None, steps: Optional[int] = None,
                 **options: Any) -> NDArray[Any]: ...

    @overload
    def gradient(self, x: ArrayLike, weights: ArrayLike, *, parameters: ArrayLike, steps: Optional[int] = None,
                 **options: Any) -> tuple[NDArray[Any], NDArray[Any]]: ...

    def gradient(self, x: ArrayLike, weights: ArrayLike, *, parameters: Optional[ArrayLike] = None,
                 steps: Optional[int] = None, **options: Any) -> Any:
        """The gradient of sum(weights * predict(x)), shaped as x. With `parameters`, the pair of it and theirs.

        The weights are shaped as the predictions, and so give their grid. For the gradient of a loss, they are its
        derivatives by the predictions. With `steps`, it goes back through that rollout. The options are predict's.
        """
        chosen = options_of({"parameters": parameters, **options}, [*APPLY_OPTIONS, "grid"])
        with interruptible():
            found = gradients(self._handle, x, weights, parameters, steps, chosen)
        if not all(map(_is_finite, found)):
            advice = ', or use precision="double"' if found[0].dtype == np.float32 else ""
            raise NumericError(f"the gradient overflows; rescale the inputs or the weights{advice}")
        return found[0] if parameters is None else tuple(found)

    def evaluate(self, x: ArrayLike, y: Optional[ArrayLike] = None, *, steps: Optional[int] = None,
                 per_sample: bool = False, **options: Any) -> dict[str, Any]:
        """What `oplearn eval --json` prints: samples, relative_l2, relative_mse, mse, zero_samples, channels and worst.

        For trajectories, `steps` adds "steps": the relative_l2 of each step of a rollout from their first states.
        `per_sample` adds "per_sample": a dict of arrays with an entry for each sample, such as "relative_l2".
        """
        if steps is not None and y is not None:
            raise ArgumentError('steps is for trajectories; give one array, with a layout such as "nsxy"')
        return evaluate(self._handle, view_of(x), view_or_null(y), steps, per_sample,
                        options_of(options, APPLY_OPTIONS))

    def check(self, x: ArrayLike, y: Optional[ArrayLike] = None, **options: Any) -> dict[str, Any]:
        """Holds the model against the proved reference, given its training data.

        In the result, "passed" is the verdict on what was compared. "agrees", "differs" and "not_checked" are lists
        that say in words what that was, and what was left out.
        """
        result = _CheckResult(ctypes.sizeof(_CheckResult))
        with interruptible():
            call("check", self._handle, view_of(x), view_or_null(y), options_of(options, APPLY_OPTIONS), result)
        words = {name: getattr(result, name).decode(errors="replace").splitlines()
                 for name in ("agrees", "differs", "not_checked")}
        return {**_fields_of(result), **words, "passed": bool(result.passed)}

    def save(self, path: Path) -> None:
        """Writes an .npz file. An earlier one is replaced only once the new one is whole."""
        call("model_save", self._handle, os.fsencode(path))

    @property
    def settings(self) -> dict[str, Any]:
        """What `oplearn info --json` shows."""
        return call_for_json("model_describe", self._handle)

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

    def __reduce__(self) -> tuple[Any, ...]:
        attributes = {name: value for name, value in vars(self).items() if name != "_handle"}
        return _from_bytes, (saved_bytes(self.save),), attributes


def _from_bytes(contents: bytes) -> Model:
    with file_holding(contents) as path:
        return load(path)


def fit(x: ArrayLike, y: Optional[ArrayLike] = None, **options: Any) -> Model:
    """Learns the operator from inputs x to outputs y: samples first and space after, unless `layout` says otherwise.

    The options are those of `oplearn fit`, as in fit(x, y, modes=12, bias=True, points="closed"). For trajectories,
    leave y out, as in fit(u, layout="nsxy", history=2). For a table of parameters in and a mesh's values out, give
    layout="nc", output_layout="np".
    """
    with interruptible():
        return Model(Handle("model", "fit", view_of(x), view_or_null(y), options_of(options)))


def load(path: Path) -> Model:
    """Opens a model that Model.save or the command wrote."""
    return Model(Handle("model", "model_load", os.fsencode(path)))
