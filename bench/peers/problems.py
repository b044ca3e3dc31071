"""The data that every contender gets."""
import functools
from dataclasses import dataclass
from typing import Any, Optional

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Problem:
    axes: int
    extent: int
    samples: int
    modes: Optional[int] = None  # K; None for all below Nyquist
    dtype: str = "float64"
    channels: int = 1

    def __str__(self) -> str:
        return (f"{self.extent}{['', '²', '³'][self.axes - 1]} x {self.samples}, "
                f"{'all modes' if self.modes is None else f'K = {self.modes}'}, {self.dtype}"
                + (f", {self.channels}x{self.channels} channels" if self.channels > 1 else ""))

    @property
    def largest_mode(self) -> int:
        return (self.extent - 1) // 2 if self.modes is None else self.modes

    def options(self, threads: int = 1) -> dict[str, Any]:
        return {"layout": "nc" + "xyz"[:self.axes], "modes": self.modes, "threads": threads}

    def data(self) -> tuple[Array, Array]:
        """Inputs and outputs with axes (sample, channel, space...)."""
        return _shifted_noise((self.samples, self.channels) + (self.extent,) * self.axes, self.dtype)


@functools.lru_cache(maxsize=1)
def _shifted_noise(shape: tuple[int, ...], dtype: str) -> tuple[Array, Array]:
    random = np.random.default_rng(0)
    x, y = (random.random(shape, dtype=np.dtype(dtype)) for _ in range(2))
    x -= 0.5
    y[..., 1:] += x[..., :-1]
    return x, y


def require_equal(ours: Array, theirs: Array, dtype: str, peer: str) -> None:
    """Peers sum in the data's own precision, so they may be thousands of roundings off."""
    error = np.abs(ours - theirs).max() / np.abs(ours).max()
    if not error < 1e4 * np.finfo(dtype).eps:
        raise ArithmeticError(f"oplearn and {peer} disagree by {error:.1e} of the largest value")
