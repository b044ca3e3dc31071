"""The fit has the least error on the grid: NumPy solves that problem point by point, with no Fourier coefficients.

spec/least_error.h proves this for one channel below Nyquist. These cases go beyond both.
"""
import itertools

import numpy as np
import pytest

import oplearn


def wave(grid, mode):
    positions = np.meshgrid(*(np.arange(extent) / extent for extent in grid), indexing="ij")
    return np.exp(2j * np.pi * sum(m * x for m, x in zip(mode, positions))).ravel()


def least_mse(x, y, modes, bias):
    """The prediction is linear in the real and imaginary parts of the multiplier's and the bias's entries."""
    columns = []
    for mode in itertools.product(*(range(-k, k + 1) for k in modes)):
        amplitudes = np.einsum("npc,p->cn", x.reshape(len(x), -1, x.shape[-1]), wave(x.shape[1:-1], mode).conj())
        for amplitude in [*amplitudes, *[np.ones(len(x))] * bias]:
            term = np.outer(amplitude, wave(y.shape[1:-1], mode)).ravel()
            columns += [term.real, term.imag]
    design, truth = np.stack(columns, axis=1), y.reshape(-1, y.shape[-1])
    return np.mean((design @ np.linalg.lstsq(design, truth, rcond=1e-10)[0] - truth) ** 2)


@pytest.mark.parametrize("backend", ["ref", "fast"])
@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("inputs, outputs, modes", [
    ((9, 1), (9, 1), (3,)),
    ((7, 6, 1), (5, 8, 1), (2, 1)),
    ((3, 4, 3, 5, 1), (3, 4, 3, 5, 1), (1, 1, 0, 1)),
    ((8, 1), (8, 1), (4,)),
    ((4, 6, 1), (4, 6, 1), (2, 3)),
    ((4, 5, 2), (4, 7, 3), (2, 2)),
])
def test_no_multiplier_has_a_smaller_error_on_the_grid(inputs, outputs, modes, bias, backend):
    random = np.random.default_rng(3)
    x, y = 1 + random.standard_normal((7, *inputs)), random.standard_normal((7, *outputs)) - 2
    layout = "n" + "xyzt"[:len(modes)] + "c"
    model = oplearn.fit(x, y, layout=layout, modes=modes, bias=bias, backend=backend)
    error = np.mean((model.predict(x, backend=backend) - y) ** 2)
    assert error == pytest.approx(least_mse(x, y, modes, bias), rel=1e-10)
