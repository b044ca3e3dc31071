"""Learn an operator from examples, predict on any grid, and see which error limits it.

    model = oplearn.fit(x, y, modes=12)
    prediction = model.predict(x_new, grid=(128, 128))

A thin binding: all arithmetic is in the C library. Options are the command's flags, with _ for -.
"""
import importlib
from typing import TYPE_CHECKING, Any

from ._accumulator import Accumulator
from ._bound import bound
from ._diagnose import diagnose
from ._errors import (ArgumentError, DataError, DataWarning, Error, FileError, FormatError, NumericError,
                      OutOfMemoryError, UnsupportedError)
from ._experiment import experiment
from ._files import info, read
from ._fit import fit
from ._generate import generate
from ._library import version as __version__
from ._model import Model, load
from ._progress import Progress
from ._reports import Diagnosis, Evaluation
from ._transform import Transform, transform

__all__ = [
    "Accumulator", "ArgumentError", "DataError", "DataWarning", "Diagnosis", "Error", "Evaluation", "FileError",
    "FormatError", "Model", "NotFittedError", "NumericError", "OperatorRegressor", "OutOfMemoryError", "Progress",
    "Transform", "UnsupportedError", "__version__", "bound", "diagnose", "experiment", "fit", "generate", "info",
    "load", "read", "transform",
]

if TYPE_CHECKING:
    from . import torch as torch  # noqa: F401
    from ._estimator import NotFittedError, OperatorRegressor
else:
    def __getattr__(name: str) -> Any:
        """PyTorch and scikit-learn take seconds to import, so that waits until they are needed."""
        if name == "torch":
            return importlib.import_module(".torch", __name__)
        if name in ("NotFittedError", "OperatorRegressor"):
            return getattr(importlib.import_module("._estimator", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
