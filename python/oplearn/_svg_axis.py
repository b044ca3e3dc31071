"""An axis: where its values fall on the page, and its ticks."""
import math
from typing import Any, Sequence

import numpy as np
from numpy.typing import NDArray

Ticks = list[tuple[float, str]]


def _round_numbers(low: float, high: float, most: int, whole: bool) -> list[float]:
    """About `most` multiples of 1, 2 or 5 times a power of ten, and two at least."""
    least_step = high / most - low / most
    if not least_step > 1e-307:
        return [low, high]
    unit = 10.0 ** math.floor(math.log10(least_step))
    found: list[float] = []
    for step in (unit * factor for factor in (0.5, 1, 2, 5, 10)):
        step = max(step, 1) if whole else step
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) if step < math.inf else []
        if len(multiples) >= 2 or not found:
            found = [k * step for k in multiples]
        if step >= least_step:
            break
    return found


def _logarithmic_numbers(low: float, high: float, most: int) -> list[float]:
    first, last = math.log10(low), math.log10(high)
    if last - first < 0.8:
        return [value for value in _round_numbers(low, high, most, False) if value > 0]
    step = math.ceil((last - first) / most)
    factors = (1, 2, 5) if 3 * (last - first) <= most + 1 else (1, 3) if last - first < 2 else (1,)
    values = (float(f"{factor}e{power}") for power in range(math.floor(first), math.floor(last) + 1)
              for factor in factors if power % step == 0)
    return [value for value in values if low <= value <= high]


def _spelt(values: Sequence[float]) -> list[str]:
    """With the fewest digits that give each value."""
    gap = min((b - a for a, b in zip(values, values[1:])), default=0)
    for digits in range(5, 18):
        words = [f"{value:.{digits}g}" for value in values]
        if all(abs(float(word) - value) <= max(gap / 100, 1e-15 * abs(value)) for word, value in zip(words, values)):
            break
    return [word.replace("e+", "e").replace("e0", "e").replace("e-0", "e-") for word in words]


def ticks_of(ends: Sequence[float], logarithmic: bool, most: int, whole: bool = False) -> Ticks:
    """Values, each with its text. They are `whole` numbers on an axis that counts."""
    low, high = ends
    values = _logarithmic_numbers(low, high, most) if logarithmic else _round_numbers(low, high, most, whole)
    return list(zip(values, _spelt(values)))


class Axis:
    """Maps the values from ends[0] to ends[1] onto the page, from `start` to `stop`."""

    def __init__(self, ends: Sequence[float], logarithmic: bool, start: float, stop: float) -> None:
        self.ends, self.logarithmic, self.start, self.stop = ends, logarithmic, start, stop

    def _scaled(self, values: Any) -> NDArray[Any]:
        numbers = np.array(values, dtype=float)
        scaled: NDArray[Any] = np.log(numbers) if self.logarithmic else numbers / 2  # halved, a span cannot overflow
        return scaled

    def __call__(self, values: Any) -> NDArray[Any]:
        """None becomes NaN."""
        with np.errstate(all="ignore"):
            low, high = self._scaled(self.ends)
            places: NDArray[Any] = self.start + (self._scaled(values) - low) / (high - low) * (self.stop - self.start)
        return places

    @property
    def length(self) -> float:
        return abs(self.stop - self.start)

    @property
    def middle(self) -> float:
        return (self.start + self.stop) / 2
