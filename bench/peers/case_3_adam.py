"""Subedi and Tewari's own method: Adam on the multiplier, for 200 epochs in batches of 32."""
from typing import Any, Iterator

import numpy as np
import torch

import oplearn
from problems import Array
from race import Case, Row, seconds

EXTENT, SAMPLES, TEST_SAMPLES = 64, 500, 100
EPOCHS, BATCH, LEARNING_RATE, BOUND = 200, 32, 0.01, 2


def their_data() -> tuple[Array, Array]:
    """Periodic Gaussian fields with gamma = 2 and no mean mode, a random multiplier, and smoother noise."""
    random, shape = np.random.default_rng(0), (EXTENT, EXTENT)
    modes = np.fft.fftfreq(EXTENT, 1 / EXTENT)
    laplacian = 4 * np.pi**2 * (modes[:, None]**2 + modes**2)
    kept = (laplacian > 0) & (2 * abs(modes[:, None]) < EXTENT) & (2 * abs(modes) < EXTENT)
    white = np.fft.fft2(random.standard_normal((2, SAMPLES + TEST_SAMPLES, *shape))) * EXTENT * kept
    drawn = random.uniform(-BOUND, BOUND, shape)
    order = np.arange(EXTENT**2).reshape(shape)
    mirror = np.ix_(-np.arange(EXTENT), -np.arange(EXTENT))
    multiplier = np.where(order <= order[mirror], drawn, drawn[mirror])
    inputs = white[0] * 10 / (laplacian + 1)
    outputs = multiplier * inputs + white[1] / (laplacian + 1)**1.5
    return np.fft.ifft2(inputs).real.copy(), np.fft.ifft2(outputs).real.copy()


def fit_by_adam(x: Array, y: Array, epochs: int = EPOCHS) -> Any:
    """The fields are transformed once and the loss is taken on their modes, which is as quick as it can be made."""
    torch.set_num_threads(1)
    generator = torch.Generator().manual_seed(0)
    v, w = torch.fft.rfft2(torch.from_numpy(x), norm="ortho"), torch.fft.rfft2(torch.from_numpy(y), norm="ortho")
    multiplier = torch.zeros_like(v[0], requires_grad=True)
    optimiser = torch.optim.Adam([multiplier], lr=LEARNING_RATE)
    for _ in range(epochs):
        for batch in torch.randperm(len(x), generator=generator).split(BATCH):
            optimiser.zero_grad()
            torch.view_as_real(multiplier * v[batch] - w[batch]).square().sum().backward()
            optimiser.step()
            with torch.no_grad():
                multiplier /= (multiplier.abs() / BOUND).clamp(min=1)
    return multiplier.detach().numpy()


def relative_mse(predictions: Array, truths: Array) -> float:
    return float(np.mean(((predictions - truths)**2).sum((1, 2)) / (truths**2).sum((1, 2))))


def adam() -> Iterator[Row]:
    x, y = their_data()
    train = x[:SAMPLES], y[:SAMPLES]
    found: dict[str, Any] = {}
    fit_by_adam(*train, epochs=1)  # PyTorch imports more on its first step
    ours = seconds(lambda: found.update(model=oplearn.fit(*train, bound=BOUND, threads=1)))
    theirs = seconds(lambda: found.update(multiplier=fit_by_adam(*train)))
    errors = [relative_mse(predictions, y[SAMPLES:]) for predictions in (
        found["model"].predict(x[SAMPLES:]), np.fft.irfft2(found["multiplier"] * np.fft.rfft2(x[SAMPLES:])))]
    yield Row("Fit, against the paper's method", f"{EXTENT}² x {SAMPLES}, all modes, float64", [ours], "Adam", [theirs],
              note=f"test relative_mse {errors[0]:.2e}, and {errors[1]:.2e} by Adam")


CASES = [Case("adam", adam)]
