"""Gaussian data through a known multiplier, whose error budget follows from its spectra."""
import numpy as np

TERMS = ("irreducible", "truncation", "discretization", "statistical")


class Planted:
    """Inputs have independent channels with the power `inputs` on each mode, and the noise has `noise`."""

    def __init__(self, grid, decay=2.0, noise=0.01, noise_decay=None, p=1, q=1, offset=0.0):
        self.grid, self.p, self.q, self.offset = grid, p, q, offset
        self.axes = tuple(range(1, len(grid) + 1))
        self.modes = np.stack(np.meshgrid(*(np.fft.fftfreq(n, 1 / n) for n in grid), indexing="ij"), -1)
        size = 1 + np.sum(self.modes ** 2, -1)
        self.inputs = size ** (-decay / 2)
        self.noise = noise * size ** (-(decay if noise_decay is None else noise_decay) / 2)
        kernel = np.random.default_rng(5).standard_normal((1, *grid, q, p))
        self.multiplier = np.fft.fftn(kernel, axes=self.axes, norm="ortho")[0]
        self.layout = "n" + "xyzt"[:len(grid)] + "c"

    def draw(self, samples, seed):
        random = np.random.default_rng(seed)

        def coefficients(power, channels):
            white = random.standard_normal((samples, *self.grid, channels))
            return np.fft.fftn(white, axes=self.axes, norm="ortho") * np.sqrt(power)[..., None]

        v = coefficients(self.inputs, self.p)
        w = np.einsum("...oj,n...j->n...o", self.multiplier, v) + coefficients(self.noise, self.q)
        x, y = (np.fft.ifftn(c, axes=self.axes, norm="forward").real for c in (v, w))
        return x, y + self.offset

    def save(self, samples, seed=0):
        """Writes the data, and returns the command's arguments that name it."""
        x, y = self.draw(samples, seed)
        np.savez("d.npz", x=x, y=y)
        return "d.npz:x", "d.npz:y", "--layout", self.layout

    def risk(self, multiplier, modes):
        """With the offset, if there is one, fitted."""
        kept = np.all(np.abs(self.modes) <= modes, -1)
        miss = np.abs(self.multiplier - multiplier * kept[..., None, None]) ** 2
        return np.sum(self.inputs * miss.sum((-2, -1))) / self.q + self.noise.sum()

    def spread(self, coarse, step):
        """From the modes of a subsampled grid to those of the whole one."""
        return np.tile(coarse, (step,) * len(self.grid) + (1,) * (coarse.ndim - len(self.grid)))

    def aliased(self, values, step):
        for axis in range(len(self.grid)):
            values = sum(np.split(values, step, axis))
        return self.spread(values, step)

    @staticmethod
    def project(multiplier, bound):
        return multiplier / np.maximum(1, np.abs(multiplier) / bound)

    def endless_fit(self, step, ridge, bound):
        cross = self.aliased(self.multiplier * self.inputs[..., None, None], step)
        return self.project(cross / (self.aliased(self.inputs, step) + ridge)[..., None, None], bound)

    def simulated_risk(self, samples, modes, ridge, bound):
        """Of a fit to one channel on the own grid, as a mean over 20 draws."""
        risks = []
        for run in range(20):
            v, w = (np.fft.fftn(u, axes=self.axes, norm="forward") for u in self.draw(samples, 100 + run))
            fit = np.mean(w * v.conj(), 0) / (np.mean(np.abs(v) ** 2, 0) + ridge)
            risks.append(self.risk(self.project(fit[..., None], bound), modes))
        return np.mean(risks)

    def least_squares_excess(self, samples, modes, step, bias):
        """From the mean of an inverse Wishart matrix, which is real on the modes that are their own opposite."""
        def size(multiplier):
            return np.sum(np.abs(multiplier) ** 2, (-2, -1)) / self.q

        inputs = self.aliased(self.inputs, step)
        residual = self.aliased(size(self.multiplier) * self.inputs + self.noise, step)
        residual -= size(self.endless_fit(step, 0, np.inf)) * inputs
        real = np.all(2 * step * self.modes % self.grid == 0, -1)
        factor = (1 + bias / samples) * (1 + self.p / (samples - bias - self.p - real)) - 1
        return np.sum((self.inputs / inputs * residual * factor)[np.all(np.abs(self.modes) <= modes, -1)])

    def budget(self, samples, modes, step=1, ridge=0.0, bound=np.inf, bias=False):
        """Exact, but for the statistical term under a ridge or a bound. Those and a bias need the own grid."""
        own = self.endless_fit(1, ridge, bound)
        levels = [0, self.risk(own, np.inf), self.risk(own, modes),
                  self.risk(self.endless_fit(step, ridge, bound), modes)]
        if ridge or bound < np.inf:
            levels.append(self.simulated_risk(samples, modes, ridge, bound))
        else:
            levels.append(levels[-1] + self.least_squares_excess(samples, modes, step, bias))
        return dict(zip(TERMS, np.diff(levels)))
