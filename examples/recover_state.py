"""Recovers the initial state of Burgers' equation from a later one, by descending a learned model's gradient.

    python3 recover_state.py
"""
import numpy as np
from numpy.typing import NDArray

import oplearn

Fields = NDArray[np.float64]
POINTS, MODES, VISCOSITY, TIME, TIME_STEPS = 64, 3, 0.05, 0.7, 100
WAVES = np.arange(POINTS // 2 + 1)


def draw(count: int, seed: int) -> Fields:
    """Smooth random states on a circle of length 2 pi."""
    parts = np.random.default_rng(seed).standard_normal((2, count, len(WAVES)))
    sizes = np.where((WAVES > 0) & (WAVES <= MODES), 0.25 * POINTS / np.maximum(WAVES, 1), 0)
    return np.fft.irfft(sizes * (parts[0] + 1j * parts[1]))


def solve(u: Fields) -> Fields:
    """u_t + u u_x = VISCOSITY u_xx, by the midpoint rule between two half steps of diffusion."""
    step = TIME / TIME_STEPS
    decay = np.exp(-VISCOSITY * WAVES ** 2 * step / 2)

    def rate(spectrum: NDArray[np.complex128]) -> NDArray[np.complex128]:
        return -0.5j * WAVES * np.fft.rfft(np.fft.irfft(spectrum) ** 2)

    spectrum = np.fft.rfft(u)
    for _ in range(TIME_STEPS):
        spectrum = decay * spectrum
        spectrum = decay * (spectrum + step * rate(spectrum + step / 2 * rate(spectrum)))
    return np.fft.irfft(spectrum)


def recover(model: oplearn.Model, later: Fields, state: Fields) -> Fields:
    """Minimises |predict(state) - later|^2 / 2, whose derivative by the prediction is their difference."""
    velocity = np.zeros_like(state)
    for _ in range(200):
        velocity = 0.8 * velocity - 0.3 * model.gradient(state, model.predict(state) - later)
        state = state + velocity
    return state


def main() -> None:
    examples = draw(100, seed=0)
    model = oplearn.fit(examples, solve(examples), map="kernel", augment="shift", modes=MODES, output_modes=16)
    initial = draw(1, seed=1)
    later = solve(initial)
    # The first guess is that nothing moved. It leaves out the higher modes, which the model does not read, and which
    # no gradient would therefore remove.
    start = np.fft.irfft(np.fft.rfft(later) * (WAVES <= MODES))
    for name, guess in [("before", start), ("after", recover(model, later, start))]:
        print(f"relative error {name}: {np.linalg.norm(guess - initial) / np.linalg.norm(initial):.2g}")


if __name__ == "__main__":
    main()
