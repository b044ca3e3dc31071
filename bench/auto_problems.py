"""The problems on which bench/auto.py tries `fit --auto`: public data, and others that are made here."""
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Problem(NamedTuple):
    name: str
    training: list[str]  # the command's operands, with any --parameters
    test: list[str]
    given: str  # what --auto is told
    by_hand: str  # the best flags that are known
    known: Optional[float] = None  # their test error, where they take long to fit
    slack: float = 1.5


def cut(name: str, arrays: list[str], parts: tuple[str, str], *rest: Any) -> Problem:
    training, test = ([array.replace("@", part) for array in arrays] for part in parts)
    return Problem(name, training, test, *rest)


def green(data: Path, name: str, by_hand: str, layout: str = "xn") -> Problem:
    arrays = [f"{data}/green/{name}.mat:{array}[:, @]" for array in "FU"]
    return cut(name, arrays, (":80", "80:"), f"--layout {layout} --points closed", by_hand)


def public(data: Path) -> list[Problem]:
    halves, thousand, fifty = ("train", "test"), (":1000", "1000:"), (":50", "50:")
    return [
        cut("mirror", [f"{data}/mirror/{side}_100mV_@.npy" for side in "uy"], halves, "--layout xcnn", "--smooth auto",
            None, 1.1),
        green(data, "laplace", "--basis grid"),
        green(data, "helmholtz", "--basis grid"),
        green(data, "periodic_helmholtz", "--modes 20"),
        green(data, "ODE_system", "--map kernel", "xnc"),
        green(data, "cubic_helmholtz", "--map fno --augment flip"),
        cut("holed", [f"{data}/holed/holed_poisson.pt:{array}" for array in ("mu[@]", "u[:, @]")], ("::2", "1::2"),
            "--layout nc --output-layout pn", "--map kernel"),
        cut("ostia", [f"{data}/ocean/ostia_monthly.nc[@]"], (":43", "42:"), "--layout sxy", "--map kernel"),
        cut("darcy 16²", [f"{data}/darcy/darcy_@_16.npz:{array}" for array in "xy"], halves, "",
            "--map fno --augment flip,transpose", 0.0769, 1.1),
        cut("burgers 16", [f"{data}/burgers/burgers_@_16.npz:{array}" for array in ("x", "y[:, -1]")], halves, "",
            "--map kernel --augment shift"),
        cut("burgers 256", [f"{data}/pde/burgers.npz:{array}[@]" for array in "xy"], thousand, "",
            "--map fno --augment shift", 0.00127),
        cut("kuramoto", [f"{data}/pde/kuramoto.npy[@]"], fifty, "--layout nsx", "--map kernel --augment shift"),
        cut("vorticity", [f"{data}/pde/vorticity.npy[@]"], fifty, "--layout nsxy", "--map fno", 0.00266),
        cut("darcy 43²", [f"{data}/pde/darcy.npz:{array}[@, ::2, ::2]" for array in "xy"], thousand, "--points closed",
            "--map fno", 0.00977),
        cut("darcy 85²", [f"{data}/pde/darcy.npz:{array}[@]" for array in "xy"], thousand, "--points closed",
            "--map fno --train-grid 43x43", 0.0104),
    ]


def wave_squares(grid: tuple[int, ...]) -> Array:
    return np.asarray(sum(k ** 2 for k in np.meshgrid(*(np.fft.fftfreq(n, 1 / n) for n in grid), indexing="ij")))


def filtered(fields: Array, gain: Array) -> Array:
    axes = range(-gain.ndim, 0)
    return np.fft.ifftn(gain * np.fft.fftn(fields, axes=axes), axes=axes).real


def random_fields(random: np.random.Generator, count: int, grid: tuple[int, ...], decay: float) -> Array:
    fields = filtered(random.normal(size=(count, *grid)), (4 + wave_squares(grid)) ** -decay)
    return np.asarray(fields / fields.std())


def evolved(fields: Array, diffusivity: Any, source: Callable[[Array], Array], steps: int) -> Array:
    """Over a time of 1, on a torus of side 2π, by explicit steps of the source and exact ones of the diffusion."""
    axes = range(1, fields.ndim)
    gain = np.exp(-np.reshape(diffusivity, (-1, *[1] * len(axes))) * wave_squares(fields.shape[1:]) / steps)
    for _ in range(steps):
        fields = np.fft.ifftn(gain * np.fft.fftn(fields + source(fields) / steps, axes=axes), axes=axes).real
    return fields


def steepening(fields: Array) -> Array:
    return filtered(-fields ** 2 / 2, 1j * np.fft.fftfreq(fields.shape[1], 1 / fields.shape[1]))


def made(folder: Path) -> list[Problem]:
    random = np.random.default_rng(16)
    problems: list[Problem] = []

    def add(name: str, count: int, given: str, by_hand: str, **arrays: Array) -> None:
        path = folder / f"{len(problems)}.npz"
        np.savez(path, **arrays)
        names = [word for array in arrays for word in ["--parameters"][:array == "p"] + [f"{path}:{array}[@]"]]
        problems.append(cut(name, names, (f":{count}", f"{count}:"), given, by_hand))

    x = random_fields(random, 400, (32, 32), 0.75)
    heat = filtered(x, np.exp(-0.02 * wave_squares((32, 32))))
    add("heat with noise of 1%", 200, "", "", x=x, y=heat + 0.01 * random.normal(size=x.shape))
    add("heat with a weak square", 200, "", "--map fno --augment shift", x=x, y=heat + 0.03 * x ** 2)
    add("Allen-Cahn", 100, "", "--map fno --augment shift,flip,transpose", x=x,
        y=evolved(x, 0.05, lambda u: np.asarray(u - u ** 3), 50))

    x = random_fields(random, 600, (64,), 1)
    place = np.arange(64) * 2 * np.pi / 64
    varied = (2 + np.sin(place)) * filtered(x, 1 / (1 + wave_squares((64,))))
    add("variable coefficient with noise", 300, "", "--basis pca --modes 24", x=x,
        y=varied + 0.01 * random.normal(size=x.shape))
    add("weakly forced Burgers", 400, "", "--map fno", x=x,
        y=evolved(x, 0.15, lambda u: np.asarray(steepening(u) + 0.02 * np.sin(place)), 200))
    y = evolved(x, 0.15, steepening, 200)
    add("Burgers with a repeated end", 300, "", "--map kernel --augment shift --points closed",
        x=np.c_[x, x[:, 0]], y=np.c_[y, y[:, 0]])
    add("channels in unlike units", 300, "--layout ncx", "--map kernel --augment shift", x=x[:, None],
        y=np.stack([1e-3 * y, 1e3 * filtered(x, np.exp(-0.1 * wave_squares((64,))))], axis=1))
    viscosity = random.uniform(0.1, 0.4, 600)
    add("Burgers of any viscosity", 400, "", "--map fno --augment shift", x=x,
        y=evolved(x, viscosity, steepening, 200), p=viscosity)

    waves = np.cos(np.pi * np.outer(np.arange(48), np.arange(48) + 0.5) / 48)
    codes = random.normal(size=(140, 48)) / (1 + np.arange(48))
    add("Helmholtz between insulating walls", 40, "", "--basis cosine --points centered", x=codes @ waves,
        y=codes / (1 + np.arange(48) ** 2) @ waves)
    x = random_fields(random, 250, (12, 12, 12), 1.5)
    add("reaction in a volume", 150, "", "--map fno --augment shift", x=x, y=evolved(x, 0.1, np.sin, 10))
    x = random.uniform(size=(1000, 8))
    y = 10 * np.sin(np.pi * x[:, 0] * x[:, 1]) + 20 * (x[:, 2] - 0.5) ** 2 + 10 * x[:, 3] + 5 * x[:, 4]
    add("Friedman's table", 500, "--layout nc --output-layout n", "--map kernel", x=x,
        y=y + 0.1 * random.normal(size=len(y)))
    return problems
