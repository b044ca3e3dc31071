"""Small operators whose structure is known, for `fit --auto` to find."""
import numpy as np


def fields(count, *grid, seed=0):
    """Smooth, periodic and of unit variance."""
    squares = sum(k ** 2 for k in np.meshgrid(*(np.fft.fftfreq(n, 1 / n) for n in grid), indexing="ij"))
    axes = range(1, 1 + len(grid))
    noise = np.random.default_rng(seed).standard_normal((count, *grid))
    smooth = np.fft.ifftn(np.fft.fftn(noise, axes=axes) * np.exp(-squares / 6), axes=axes).real
    return smooth / smooth.std()


def blurred(x):
    return (np.roll(x, 1, -1) + 2 * x + np.roll(x, -1, -1)) / 4


def steepened(x):
    """Commutes with shifts. A mirror image changes the sign of its second term."""
    return x + x * (np.roll(x, 1, -1) - np.roll(x, -1, -1))


def noise_like(y, size):
    return size * np.random.default_rng(1).standard_normal(y.shape)


class Search:
    """Fits d.npz's first samples to m.npz, with little effort, and tests on the others."""

    def __init__(self, oplearn, x, y, samples, *flags):
        np.savez("d.npz", x=x, y=y)
        self.training = [f"d.npz:{side}[:{samples}]" for side in "xy"]
        quick = ["--auto", "--effort", 0.003, "--threads", 1]
        self.model = oplearn.json("fit", *self.training, *quick, *flags, "-o", "m.npz")
        self.test = oplearn.json("eval", "m.npz", *(f"d.npz:{side}[{samples}:]" for side in "xy"))
        self.found, self.flags = self.model["auto"], " ".join(self.model["flags"])
        self.maps = {candidate["map"] for candidate in self.model["candidates"]}
        self.symmetries = {found["name"]: found["holds"] for found in self.found["symmetries"]}
