"""An estimator in scikit-learn's protocol, without depending on scikit-learn."""
from typing import Any, Optional

from numpy.typing import ArrayLike, NDArray

from ._errors import ArgumentError
from ._model import Model, fit
from ._options import FIT_OPTIONS, check_names

# `parameters` has a row for each sample, so it goes with X to each call.
_SETTINGS = [name for name in FIT_OPTIONS if name != "parameters"]
# The options that a model does not remember, and that its later calls need again.
_RUN_OPTIONS = ("backend", "precision", "threads", "wisdom", "coordinates", "output_coordinates")


class OperatorRegressor:
    """For clone, GridSearchCV and cross_val_score. Its parameters are fit's options, each None by default.

    Samples must be on the first axis, which is the one scikit-learn splits. After fit, the Model is `model_`.
    """

    _estimator_type = "regressor"
    model_: Model

    def __init__(self, **options: Any) -> None:
        self.set_params(**{**dict.fromkeys(_SETTINGS), **options})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SETTINGS}

    def set_params(self, **options: Any) -> "OperatorRegressor":
        check_names(options, _SETTINGS)
        vars(self).update(options)
        return self

    def fit(self, X: ArrayLike, y: ArrayLike, parameters: Optional[ArrayLike] = None) -> "OperatorRegressor":
        self.model_ = fit(X, y, parameters=parameters, **self.get_params())
        return self

    def predict(self, X: ArrayLike, parameters: Optional[ArrayLike] = None) -> NDArray[Any]:
        return self._fitted().predict(X, spread=False, parameters=parameters, **self._run_options())

    def score(self, X: ArrayLike, y: ArrayLike, parameters: Optional[ArrayLike] = None) -> float:
        """Minus the mean relative L2 error, so that greater is better."""
        return -float(self._fitted().evaluate(X, y, parameters=parameters, **self._run_options())["relative_l2"])

    def _fitted(self) -> Model:
        if not hasattr(self, "model_"):
            raise ArgumentError("this OperatorRegressor is not fitted yet; call fit first")
        return self.model_

    def _run_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _RUN_OPTIONS}

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn 1.6 and later call this, so it is there to import.
        from sklearn import utils
        return utils.Tags(estimator_type="regressor", target_tags=utils.TargetTags(required=True, multi_output=True),
                          regressor_tags=utils.RegressorTags(), input_tags=utils.InputTags(three_d_array=True))

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items() if value is not None)
        return f"OperatorRegressor({given})"
