"""An estimator for scikit-learn, which also works without it."""
from typing import Any, Mapping, Optional

import numpy as np
from numpy.typing import ArrayLike

from ._errors import ArgumentError
from ._fit import fit
from ._keywords import FitKeywords
from ._model import Model
from ._options import check_names
from ._signatures import Unpack, lists_options

try:
    from sklearn.base import BaseEstimator
    from sklearn.exceptions import NotFittedError as _NotFitted
except ImportError:
    BaseEstimator, _NotFitted = object, AttributeError

_SETTINGS = sorted(FitKeywords.__annotations__)
# The options that a model does not remember, and that its later calls need again.
_RUN_OPTIONS = ("backend", "precision", "threads", "wisdom", "progress", "coordinates", "output_coordinates")


class NotFittedError(ArgumentError, _NotFitted):  # type: ignore[misc]
    """It is scikit-learn's error of that name too."""


class OperatorRegressor(BaseEstimator):  # type: ignore[misc]
    """For pipelines, GridSearchCV and cross_val_score. Its parameters are fit's options, each None by default.

    Samples must be on the first axis, which is the one scikit-learn splits. After fit, the Model is `model_`.
    """

    _estimator_type = "regressor"
    # A model that was fitted with `parameters` needs them in every call, so routing need not be asked to pass them.
    __metadata_request__fit = __metadata_request__predict = __metadata_request__score = {"parameters": True}
    model_: Model

    @lists_options
    def __init__(self, **options: Unpack[FitKeywords]) -> None:
        self.set_params(**{**dict.fromkeys(_SETTINGS), **options})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        # One that an earlier release pickled lacks the options that came later.
        return {name: getattr(self, name, None) for name in _SETTINGS}

    def set_params(self, **options: Any) -> "OperatorRegressor":
        check_names(options, _SETTINGS)
        for name, value in options.items():
            setattr(self, name, value)
        return self

    def fit(self, X: ArrayLike, y: Optional[ArrayLike] = None,
            parameters: Optional[ArrayLike] = None) -> "OperatorRegressor":
        """For trajectories, leave y out."""
        self.model_ = fit(X, y, parameters=parameters, **self.get_params())
        return self

    def predict(self, X: ArrayLike, parameters: Optional[ArrayLike] = None) -> Any:
        return self._fitted().predict(X, parameters=parameters, **self._run_options())

    def score(self, X: ArrayLike, y: Optional[ArrayLike] = None, parameters: Optional[ArrayLike] = None,
              sample_weight: Optional[ArrayLike] = None) -> float:
        """Minus the mean relative L2 error, so that greater is better."""
        errors = self._fitted().evaluate(X, y, parameters=parameters, per_sample=sample_weight is not None,
                                         **self._run_options())
        if sample_weight is None:
            return -float(errors["relative_l2"])
        # An entry of X may hold several samples, as a trajectory does. Outputs that are zero have no relative error.
        weights = np.asarray(sample_weight, float)
        if weights.shape != np.shape(next(iter(X.values())) if isinstance(X, Mapping) else X)[:1]:
            raise ArgumentError(f"sample_weight has the shape {weights.shape}; give one for each entry of X")
        each = errors["per_sample"]["relative_l2"]
        weights, counts = np.repeat(weights, each.size // weights.size), ~np.isnan(each)
        return -float(np.average(each[counts], weights=weights[counts]))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def _fitted(self) -> Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError("this OperatorRegressor is not fitted yet; call fit first")
        return self.model_

    def _run_options(self) -> dict[str, Any]:
        return {name: getattr(self, name, None) for name in _RUN_OPTIONS}

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn 1.6 and later call this, so it is there to import.
        from sklearn import utils
        return utils.Tags(estimator_type="regressor", target_tags=utils.TargetTags(required=True, multi_output=True),
                          regressor_tags=utils.RegressorTags(), input_tags=utils.InputTags(three_d_array=True))

    def __repr__(self, N_CHAR_MAX: int = 0) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items() if value is not None)
        return f"OperatorRegressor({given})"
