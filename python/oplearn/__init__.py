"""Learn an operator from examples, predict on any grid, and see which error limits it.

    model = oplearn.fit(x, y, modes=12)
    prediction = model.predict(x_new, grid=(128, 128))

A thin binding: all arithmetic is in the C library. Options are the command's flags, with _ for -.
"""
from ._accumulator import Accumulator
from ._diagnose import diagnose
from ._errors import (ArgumentError, DataError, Error, FileError, FormatError, NumericError, OutOfMemoryError,
                      UnsupportedError)
from ._estimator import OperatorRegressor
from ._library import version as __version__
from ._model import Model, fit, load
from ._transform import Transform, transform

__all__ = [
    "Accumulator", "ArgumentError", "DataError", "Error", "FileError", "FormatError", "Model", "NumericError",
    "OperatorRegressor", "OutOfMemoryError", "Transform", "UnsupportedError", "__version__", "diagnose", "fit", "load",
    "transform",
]
