"""A network between PCA codes, of the size that Darcy flow on a 16 x 16 grid takes: training, and one prediction."""
import ctypes
import functools
from typing import Any, Iterator

import numpy as np
import torch

import oplearn
from oplearn._keywords import RunKeywords
from oplearn._library import Handle, library
from oplearn._options import options_of
from oplearn._views import view_of
from problems import Array
from race import Case, Row, race

SAMPLES, EXTENT, CODES = 1024, 16, (48, 64)
EPOCHS, BATCH, RATE, DECAY = 15, 32, 0.003, 0.5
SHAPES = [(2, 256), (3, 256)]  # hidden layers and their width
CALLS = 2000


def data() -> tuple[Array, Array]:
    """Smooth Gaussian fields, and the same smoothing of their exponentials."""
    modes = np.fft.fftfreq(EXTENT, 1 / EXTENT)
    gain = 8 / (1 + modes[:, None]**2 + modes**2)
    x = np.fft.ifft2(gain * np.fft.fft2(np.random.default_rng(0).standard_normal((SAMPLES, EXTENT, EXTENT)))).real
    return x.astype(np.float32), np.fft.ifft2(gain * np.fft.fft2(np.exp(x / 2))).real.astype(np.float32)


def fit_ours(x: Array, y: Array, shape: tuple[int, int], threads: int) -> oplearn.Model:
    return oplearn.fit(x, y, basis="pca", modes=CODES[0], output_modes=CODES[1], map="mlp", depth=shape[0],
                       width=shape[1], epochs=EPOCHS, batch_size=BATCH, learning_rate=RATE, weight_decay=DECAY,
                       loss="mse", validation=0, threads=threads)


def pca_layers(fields: Array, size: int) -> tuple[torch.nn.Linear, torch.nn.Linear]:
    """An encoder to codes of unit mean square, and its decoder."""
    rows = torch.from_numpy(fields).flatten(1)
    mean = rows.mean(0)
    directions = torch.linalg.eigh((rows - mean).T @ (rows - mean))[1][:, -size:]
    scale = ((rows - mean) @ directions).std()
    encoder, decoder = torch.nn.Linear(EXTENT**2, size), torch.nn.Linear(size, EXTENT**2)
    encoder.load_state_dict({"weight": directions.T / scale, "bias": -mean @ directions / scale})
    decoder.load_state_dict({"weight": directions * scale, "bias": mean})
    return encoder.requires_grad_(False), decoder.requires_grad_(False)


def fit_theirs(x: Array, y: Array, shape: tuple[int, int], threads: int) -> torch.nn.Module:
    """With the fused AdamW, PyTorch's fastest, and with subnormal numbers flushed as ours are."""
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    (encoder, _), (output_encoder, decoder) = pca_layers(x, CODES[0]), pca_layers(y, CODES[1])
    inputs, targets = encoder(torch.from_numpy(x).flatten(1)), output_encoder(torch.from_numpy(y).flatten(1))
    sizes = [CODES[0], *[shape[1]] * shape[0], CODES[1]]
    layers = [layer for a, b in zip(sizes, sizes[1:]) for layer in (torch.nn.Linear(a, b), torch.nn.ReLU(True))][:-1]
    network = torch.nn.Sequential(*layers)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, (0.9, 0.99), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, EPOCHS)
    for _ in range(EPOCHS):
        order = torch.randperm(SAMPLES)
        for batch, wanted in zip(inputs[order].split(BATCH), targets[order].split(BATCH)):
            optimiser.zero_grad()
            torch.autograd.backward(torch.nn.functional.mse_loss(network(batch), wanted))
            optimiser.step()
        schedule.step()
    torch.set_flush_denormal(False)
    return torch.nn.Sequential(encoder, *layers, decoder).eval()


def name_of(shape: tuple[int, int]) -> str:
    return f"{CODES[0]} → {shape[0]} x {shape[1]} → {CODES[1]}"


def training() -> Iterator[Row]:
    x, y = data()
    for shape in SHAPES:
        for threads in 1, 2:
            times = race({fit.__name__: functools.partial(fit, x, y, shape, threads) for fit in (fit_ours, fit_theirs)},
                         rounds=3, pause=0.05)
            yield Row("Train a network, PCA included",
                      f"{name_of(shape)}, {EPOCHS} epochs, {threads} thread{'s' * (threads > 1)}",
                      times["fit_ours"], "PyTorch", times["fit_theirs"], target=3)


def repeatedly(function: Any, *arguments: Any) -> None:
    for _ in range(CALLS):
        function(*arguments)


def prediction() -> Iterator[Row]:
    """Both are called from Python, field to field: ours through a plan of the C interface."""
    x, y = data()
    field, result = x[:1], np.empty_like(y[:1])
    views, row = (view_of(field), view_of(result)), torch.from_numpy(field).flatten(1)
    for shape in SHAPES:
        model, module = fit_ours(x, y, shape, 1), fit_theirs(x, y, shape, 1)
        plan = Handle("plan", "plan_create", model._handle, *views, options_of({"threads": 1}, RunKeywords))
        ours = functools.partial(repeatedly, library.opl_plan_predict, plan, *map(ctypes.byref, views))
        with torch.inference_mode():
            times = race({"ours": ours, "PyTorch": functools.partial(repeatedly, module, row)})
            errors = [float(np.linalg.norm(found.ravel() - y[0].ravel()) / np.linalg.norm(y[0]))
                      for found in (result, module(row).numpy())]
        del plan, ours  # before their model
        yield Row("One prediction by a network", f"{EXTENT}², {name_of(shape)}", [t / CALLS for t in times["ours"]],
                  "PyTorch", [t / CALLS for t in times["PyTorch"]], target=10,
                  note="errors {:.3f} and {:.3f}".format(*errors))


CASES = [Case("network training", training), Case("network prediction", prediction)]
