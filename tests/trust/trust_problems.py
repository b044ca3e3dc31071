"""Random inputs and small problems for the tests of error bands and of the warning, and for survey.py."""
import re
import warnings

import numpy as np


def fields(rng, count, points=32, decay=1.5):
    """Periodic Gaussian fields of about unit size. A generator in one state gives the same ones on any grid."""
    modes = np.arange(1, 13)
    weights = rng.standard_normal((count, 12, 2)) @ [1, 1j] / modes ** decay
    return (weights @ np.exp(2j * np.pi * np.outer(modes, np.arange(points) / points))).real


def smoothed(x):
    return np.fft.irfft(np.fft.rfft(x) / (1 + np.arange(x.shape[-1] // 2 + 1) / 4), x.shape[-1])


def noisy_pairs(rng, count, points=32):
    """The noise is ten times as large in the middle as at the ends."""
    x = fields(rng, count, points)
    return x, smoothed(x) + noise_level(points) * rng.standard_normal(x.shape)


def noise_level(points):
    return 0.01 + 0.09 * np.sin(np.pi * np.arange(points) / points) ** 2


def heavy_pairs(rng, count):
    """Log-normal amplitudes. A model with few modes errs in proportion to them."""
    x = fields(rng, count) * rng.lognormal(size=(count, 1))
    return x, smoothed(x)


def table_pairs(rng, count):
    """Two parameters in, and a field out."""
    x = rng.uniform(-1, 1, (count, 2))
    return x, np.tanh(3 * x[:, :1] * np.sin(2 * np.pi * np.arange(32) / 32) + 2 * x[:, 1:])


def inside(model, x, y, **options):
    """Which of the true values the bands hold."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        predictions, spread = model.predict(x, spread=True, **options)
    return np.abs(predictions - y) <= spread


def warnings_of(call, *arguments, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call(*arguments, **options)
    return [str(warning.message) for warning in caught]


def unfamiliar(model, x, **options):
    """How many of the inputs a prediction warns of."""
    return sum(int(count) for message in warnings_of(model.predict, x, **options)
               for count in re.findall(r"has (\d+) unfamiliar", message))
