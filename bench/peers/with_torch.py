"""The closed form in PyTorch, laid out as in with_scipy.py, with sums updated in place."""
from typing import Any

import numpy as np
import torch

from problems import Array, Problem
from with_scipy import kept_places


class WithTorch:
    name = "PyTorch"

    def __init__(self, problem: Problem, chunk: int, threads: int = 1) -> None:
        self.problem, self.chunk, self.threads = problem, chunk, threads
        self.space = tuple(range(2, 2 + problem.axes))
        self.kept = torch.from_numpy(kept_places(problem.extent, problem.largest_mode))

    def forward(self, x: Any) -> Any:
        if self.problem.modes is None:
            return torch.fft.rfftn(x, dim=self.space)
        spectrum = torch.fft.rfft(x)[..., :self.problem.modes + 1]
        for axis in self.space[:-1]:
            spectrum = torch.fft.fft(spectrum, dim=axis).index_select(axis, self.kept)
        return spectrum

    def backward(self, spectrum: Any, y: Any) -> None:
        extent = self.problem.extent
        if self.problem.modes is None:
            y.copy_(torch.fft.irfftn(spectrum, (extent,) * len(self.space), self.space))
            return
        for axis in self.space[:-1]:
            padded = spectrum.new_zeros(spectrum.shape[:axis] + (extent,) + spectrum.shape[axis + 1:])
            spectrum = torch.fft.ifft(padded.index_copy_(axis, self.kept, spectrum), dim=axis)
        y.copy_(torch.fft.irfft(spectrum, extent))

    def spectra(self, x: Array) -> Any:
        return map(self.forward, torch.from_numpy(x).split(self.chunk))

    def fit_scalars(self, x: Array, y: Array) -> Any:
        squares = cross = None
        for v, w in zip(self.spectra(x), self.spectra(y)):
            parts = torch.view_as_real(v.conj_physical_())
            if squares is None or cross is None:
                # A call per sample pays only for large spectra. Small ones keep a sum per place in the chunk.
                rows = 1 if v[0].numel() > 4000 else len(v)
                squares, cross = torch.zeros_like(parts[:rows]), torch.zeros_like(v[:rows])
            for some_parts, some_v, some_w in zip(parts.split(rows), v.split(rows), w.split(rows)):
                squares[:len(some_v)].addcmul_(some_parts, some_parts)
                cross[:len(some_v)].addcmul_(some_v, some_w)
        assert squares is not None and cross is not None
        squares = squares.sum(0)
        return (cross.sum(0) / (squares[..., 0] + squares[..., 1]))[None]

    def fit_matrices(self, x: Array, y: Array) -> Any:
        gram = cross = None
        for v, w in zip(self.spectra(x), self.spectra(y)):
            if gram is None or cross is None:
                gram, cross = (v.new_zeros(v.shape[1:2] + v.shape[1:]) for _ in range(2))
            for one_v, one_w, conjugate in zip(v, w, v.conj_physical()):
                gram.addcmul_(one_v[:, None], conjugate)
                cross.addcmul_(one_w[:, None], conjugate)
        assert gram is not None and cross is not None
        solved = torch.linalg.solve(gram.movedim((0, 1), (-2, -1)), cross.movedim((0, 1), (-2, -1)), left=False)
        return solved.movedim((-2, -1), (0, 1)).resolve_conj()

    def fit(self, x: Array, y: Array) -> Any:
        torch.set_num_threads(self.threads)
        with torch.inference_mode():
            return (self.fit_scalars if self.problem.channels == 1 else self.fit_matrices)(x, y).numpy()

    def predict(self, multiplier: Array, x: Array) -> Array:
        """With one channel."""
        torch.set_num_threads(self.threads)
        y, gains = np.empty_like(x), torch.from_numpy(multiplier)
        with torch.inference_mode():
            for spectrum, part in zip(self.spectra(x), torch.from_numpy(y).split(self.chunk)):
                self.backward(spectrum.mul_(gains), part)
        return y


class WithTorchProducts(WithTorch):
    """With few modes, matrix products in place of FFTs: a real one along the last axis, complex ones after."""
    name = "PyTorch, matrix products"

    def __init__(self, problem: Problem, chunk: int, threads: int = 1) -> None:
        super().__init__(problem, chunk, threads)
        angles = 2 * np.pi / problem.extent * np.outer(self.kept.numpy(), np.arange(problem.extent))
        waves = np.exp(-1j * angles).astype(np.result_type(problem.dtype, np.complex64))
        half = np.ascontiguousarray(waves[:problem.largest_mode + 1].T).view(problem.dtype)
        counts = np.where(np.arange(half.shape[1]) < 2, 1, 2).astype(problem.dtype)
        self.waves, self.inverse_waves = torch.from_numpy(waves), torch.from_numpy(waves.conj().T / problem.extent)
        self.half, self.inverse_half = torch.from_numpy(half), torch.from_numpy((half * counts).T / problem.extent)

    def along_other_axes(self, matrix: Any, spectrum: Any) -> Any:
        for axis in self.space[:-1]:
            spectrum = (matrix @ spectrum.flatten(axis + 1)).unflatten(-1, spectrum.shape[axis + 1:])
        return spectrum

    def forward(self, x: Any) -> Any:
        return self.along_other_axes(self.waves, torch.view_as_complex((x @ self.half).unflatten(-1, (-1, 2))))

    def backward(self, spectrum: Any, y: Any) -> None:
        parts = torch.view_as_real(self.along_other_axes(self.inverse_waves, spectrum)).flatten(-2)
        torch.matmul(parts, self.inverse_half, out=y)
