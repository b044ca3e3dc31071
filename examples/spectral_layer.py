"""Tests PyTorch's FFT and a spectral layer against the proved reference, then plants a bug. See docs/oracle.md.

    python3 spectral_layer.py
"""
import sys
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

import oplearn

GRID, INPUTS, OUTPUTS, ROWS, COLUMNS = (32, 24), 2, 3, 6, 5
ROUNDOFF = 2.0**-24  # of float32
# For an FFT, in roundoffs of the field's root mean square. That is a choice: only the reference's share is proved.
FFT_ROUNDINGS = 7 * np.log2(np.prod(GRID))


class SpectralLayer(torch.nn.Module):  # type: ignore[misc]
    """Mixes the channels on rows -ROWS..ROWS-1 and columns 0..COLUMNS-1 of rfft2. A slip other than 0 is a bug."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = torch.nn.Parameter(torch.randn(INPUTS, OUTPUTS, 2 * ROWS, COLUMNS, dtype=torch.cfloat))

    def forward(self, u: torch.Tensor, slip: int = 0) -> torch.Tensor:
        rows = [*range(ROWS), *range(-ROWS - slip, -slip)]
        spectrum = torch.fft.rfft2(u)
        mixed = spectrum.new_zeros(len(u), OUTPUTS, *spectrum.shape[2:])
        mixed[:, :, rows, :COLUMNS] = torch.einsum("nixy,ioxy->noxy", spectrum[:, :, rows, :COLUMNS], self.weights)
        return torch.fft.irfft2(mixed, s=u.shape[2:])


def multiplier_of(weights: NDArray[Any], grid: tuple[int, int]) -> NDArray[Any]:
    """From (inputs, outputs, rows 0..M-1 and -M..-1, columns 0..C-1) to (2M+1, 2C-1, outputs, inputs)."""
    inputs, outputs, rows, columns = weights.shape
    box = np.zeros((rows + 1, 2 * columns - 1, outputs, inputs), complex)
    box[:-1, columns - 1:] = np.fft.fftshift(weights, axes=2).transpose(2, 3, 1, 0)
    if rows == grid[0]:
        box[-1] = box[0]  # row -M is the Nyquist row, and so also row M
    box[:, columns:] *= 2  # each stands for its conjugate too
    return np.asarray((box + box[::-1, ::-1].conj()) / 2)


def fft_error(u: torch.Tensor) -> float:
    """The largest difference from the reference, as a share of the proved bound plus the allowance."""
    coefficients, bound = oplearn.transform(u, layout="ncxy", backend="ref")
    assert bound is not None
    highest_row, highest_column = (extent // 2 for extent in coefficients.shape[2:])
    rows = np.arange(-highest_row, highest_row + 1)
    found = torch.fft.rfft2(u, norm="forward").numpy()[:, :, rows, :highest_column + 1]
    allowance = FFT_ROUNDINGS * ROUNDOFF * u.square().mean((2, 3), keepdim=True).sqrt().numpy()
    return float(np.max(abs(found - coefficients[..., highest_column:]) / (bound + allowance)[..., highest_column:]))


def layer_error(layer: SpectralLayer, u: torch.Tensor, slip: int) -> float:
    """The same for a prediction, which has no proved bound. The allowance is for two FFTs."""
    oracle = oplearn.Model.from_multiplier(multiplier_of(layer.weights.detach().numpy(), GRID), layout="ncxy")
    expected = oracle.predict(u.double(), backend="ref")
    allowance = 2 * FFT_ROUNDINGS * ROUNDOFF * abs(expected).max()
    return float(abs(layer(u, slip).detach().numpy() - expected).max() / allowance)


def main() -> int:
    torch.manual_seed(0)
    u, layer = torch.randn(4, INPUTS, *GRID), SpectralLayer()
    errors = {"rfft2": fft_error(u), "layer": layer_error(layer, u, 0), "planted bug": layer_error(layer, u, 1)}
    for name, error in errors.items():
        print(f"{name:12} {'passes' if error <= 1 else 'FAILS'}: {error:.2g} of the tolerance")
    return 0 if errors["rfft2"] <= 1 and errors["layer"] <= 1 < errors["planted bug"] else 1


if __name__ == "__main__":
    sys.exit(main())
