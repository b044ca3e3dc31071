"""The closed form in NumPy and SciPy: real transforms of cache-sized chunks, cut to the kept modes axis by axis.

Spectra have axes (sample, channel, mode...), in FFT order, with only m >= 0 on the last axis.
"""
from typing import Any

import numpy as np
from scipy import fft

from problems import Array, Problem


def kept_places(extent: int, modes: int) -> Array:
    return np.concatenate([np.arange(modes + 1), np.arange(extent - modes, extent)])


class WithScipy:
    name = "SciPy"

    def __init__(self, problem: Problem, chunk: int, threads: int = 1) -> None:
        self.problem, self.chunk, self.threads = problem, chunk, threads
        self.space = tuple(range(2, 2 + problem.axes))
        self.kept = kept_places(problem.extent, problem.largest_mode)

    def forward(self, x: Array) -> Any:
        if self.problem.modes is None:
            return fft.rfftn(x, axes=self.space, workers=self.threads)
        spectrum = fft.rfft(x, workers=self.threads)[..., :self.problem.modes + 1]
        for axis in self.space[:-1]:
            spectrum = fft.fft(spectrum, axis=axis, workers=self.threads).take(self.kept, axis)
        return spectrum

    def backward(self, spectrum: Array) -> Any:
        extent = self.problem.extent
        if self.problem.modes is None:
            return fft.irfftn(spectrum, (extent,) * len(self.space), self.space, overwrite_x=True, workers=self.threads)
        for axis in self.space[:-1]:
            padded = np.zeros(spectrum.shape[:axis] + (extent,) + spectrum.shape[axis + 1:], spectrum.dtype)
            padded[(slice(None),) * axis + (self.kept,)] = spectrum
            spectrum = fft.ifft(padded, axis=axis, overwrite_x=True, workers=self.threads)
        return fft.irfft(spectrum, extent, workers=self.threads)

    def fit(self, x: Array, y: Array) -> Any:
        """The multiplier, with axes (output, input, mode...)."""
        gram: Any = 0
        cross: Any = 0
        for first in range(0, len(x), self.chunk):
            v, w = self.forward(x[first:first + self.chunk]), self.forward(y[first:first + self.chunk])
            if self.problem.channels == 1:
                parts = np.ascontiguousarray(v).view(x.dtype)
                gram += np.einsum("n...,n...->...", parts, parts)
                w *= np.conjugate(v, out=v)
                cross += w.sum(0) if len(w) > 1 else w[0]
            else:
                conjugate = v.conj()
                gram += np.einsum("ni...,nj...->ij...", v, conjugate)
                cross += np.einsum("no...,nj...->oj...", w, conjugate)
        if self.problem.channels == 1:
            return (cross / (gram[..., ::2] + gram[..., 1::2]))[None]
        return np.linalg.solve(gram.T, cross.T).T

    def predict(self, multiplier: Array, x: Array) -> Array:
        """With one channel."""
        y = np.empty_like(x)
        for first in range(0, len(x), self.chunk):
            spectrum = self.forward(x[first:first + self.chunk])
            spectrum *= multiplier
            y[first:first + self.chunk] = self.backward(spectrum)
        return y


def mode_places(problem: Problem) -> Any:
    """Indexes the modes -K..K of a multiplier's space axes, and 0..K of its last."""
    modes = np.arange(-problem.largest_mode, problem.largest_mode + 1)
    return (..., *np.ix_(*[modes] * (problem.axes - 1), modes[problem.largest_mode:]))


def half_of(problem: Problem, multiplier: Array) -> Array:
    """What mode_places picks from a peer's multiplier, from oplearn's."""
    return np.moveaxis(multiplier[..., problem.largest_mode:, :, :], (-2, -1), (0, 1))


def as_peers_hold_it(problem: Problem, multiplier: Array) -> Array:
    """oplearn's multiplier, with zeros on the Nyquist modes that it drops."""
    length = problem.extent if problem.modes is None else 2 * problem.modes + 1
    shape = (problem.channels,) * 2 + (length,) * (problem.axes - 1) + (length // 2 + 1,)
    held = np.zeros(shape, np.result_type(problem.dtype, np.complex64))
    held[mode_places(problem)] = half_of(problem, multiplier)
    return held
