"""`--smooth auto` and `diagnose`, judged on samples that they have not seen."""
import re

import numpy as np
import pytest
from local_fit import applied, filtered, frequencies, layout_of, rough_response, short_response

import oplearn as library


def resonance(random, grid, q, p):
    ratio = 6 * frequencies(grid)[..., :1, None] / grid[0]
    mixing = random.standard_normal((q, p))
    return mixing / np.linalg.norm(mixing, axis=1, keepdims=True) / (1 - ratio ** 2 + 0.2j * ratio) / 2


class Problem:
    def __init__(self, response, samples, grid, p=1, noise=0.3, multisine=False):
        self.random, self.grid, self.p, self.noise = np.random.default_rng(0), grid, p, noise
        self.multiplier, self.multisine = response(self.random, grid, p, p), multisine
        self.training, self.test = self.draw(samples), self.draw(60)
        self.layout = layout_of(self.test[0])

    def draw(self, samples):
        x = self.random.standard_normal((samples, *self.grid, self.p))
        if self.multisine:
            spectrum = np.fft.rfft(x, axis=1)
            x = np.fft.irfft(spectrum / np.abs(spectrum), self.grid[0], axis=1, norm="ortho")
        return x, applied(self.multiplier, x) + self.noise * self.random.standard_normal(x.shape)

    def fit(self, **options):
        return library.fit(*self.training, layout=self.layout, **options)

    def solve(self, **options):
        sums = library.Accumulator(layout=self.layout)
        sums.add(*self.training)
        return sums.solve(**options)

    def error(self, model):
        return np.mean((model.predict(self.test[0]) - self.test[1]) ** 2)

    def diagnose(self, oplearn, *options):
        np.savez("d.npz", x=self.training[0], y=self.training[1])
        return oplearn.json("diagnose", "d.npz:x", "d.npz:y", "--layout", self.layout, *options)


BOTH_WAYS = pytest.mark.parametrize("way", [Problem.fit, Problem.solve])


@BOTH_WAYS
@pytest.mark.parametrize("problem", [
    (resonance, 1, (2049,)), (resonance, 1, (2049,), 3), (resonance, 1, (2049,), 1, 0.3, True),
    (resonance, 2, (1025,)), (resonance, 6, (1025,), 2), (short_response, 1, (63, 63)),
    (short_response, 5, (45, 45), 2, 1), (short_response, 2, (1025,), 12, 1),
])
def test_auto_is_nearly_the_best_reach(way, problem):
    problem = Problem(*problem)
    chosen = way(problem, smooth="auto")
    best = min(problem.error(problem.fit(smooth=h)) for h in (2, 3, 5, 8, 16, 32, 64, 128))
    assert problem.error(chosen) < min(1.1 * best, 0.9 * problem.error(problem.fit()))
    assert chosen.settings["training"]["chosen"] == ["smooth"] and chosen.check(*problem.training)["passed"]


@BOTH_WAYS
@pytest.mark.parametrize("problem", [
    (resonance, 1, (513,), 1, 0), (resonance, 1, (513,), 1, 0, True), (resonance, 2, (513,), 2, 0),
    (resonance, 8, (513,), 2, 0), (short_response, 1, (31, 31), 1, 0), (short_response, 5, (31, 31), 1, 0),
    (rough_response, 1, (513,), 1, 0), (rough_response, 1, (513,), 1, 0.01), (rough_response, 1, (513,), 1, 0.1, True),
    (rough_response, 2, (513,)), (rough_response, 8, (513,), 2), (rough_response, 6, (9, 9, 9)),
])
def test_auto_does_not_smooth_where_that_would_hurt(way, problem):
    problem = Problem(*problem)
    chosen, alone = way(problem, smooth="auto"), problem.fit()
    assert problem.error(problem.fit(smooth=3)) > 2 * problem.error(alone)
    assert "smooth" not in chosen.settings and chosen.settings["format_version"] == 1
    np.testing.assert_allclose(chosen.multiplier, alone.multiplier, rtol=0, atol=1e-9)


def test_auto_combines_with_the_modes_and_the_ridge():
    problem = Problem(short_response, 4, (513,))
    band = 1.0 * (np.abs(frequencies((513,))[:, 0]) <= 100)
    problem.multiplier *= band[:, None, None]
    problem.training, problem.test = problem.draw(4), problem.draw(60)
    others = dict(modes="auto", ridge="auto")
    chosen = problem.fit(smooth="auto", **others)
    assert chosen.settings["training"]["chosen"] == ["modes", "ridge", "smooth"]
    assert 100 <= chosen.settings["input"]["modes"][0] < 125 and chosen.check(*problem.training)["passed"]
    assert problem.error(chosen) < 0.95 * problem.error(problem.fit(**others))


def test_auto_serves_a_multisine_with_gaps():
    problem = Problem(resonance, 1, (4097,), 2, 0.05, True)
    lines = 1.0 * (np.abs(frequencies((4097,))[:, 0]) % 8 == 1)
    problem.training, problem.test = ([filtered(a, lines) for a in pair] for pair in (problem.training, problem.test))
    assert problem.error(problem.fit(smooth="auto")) < 0.1 * problem.error(problem.fit())


def test_following_the_advice_gains_what_it_says(oplearn):
    problem = Problem(resonance, 8, (1025,), 3)
    reach, promised = re.search(r"--smooth (\d+) would cut the error by about (\d+)%",
                                problem.diagnose(oplearn)["advice"]).groups()
    gain = 1 - problem.error(problem.fit(smooth=int(reach))) / problem.error(problem.fit())
    assert 100 * gain == pytest.approx(int(promised), abs=4)


@pytest.mark.parametrize("problem", [(rough_response, 8, (1025,), 3), (resonance, 200, (129,))])
def test_it_is_not_advised_where_it_would_not_help(oplearn, problem):
    assert "--smooth" not in Problem(*problem).diagnose(oplearn)["advice"]


def test_a_long_trial_is_left_to_the_user(oplearn):
    advice = Problem(short_response, 60, (129,), 40).diagnose(oplearn)["advice"]
    assert "Smoothing would take long to try. `oplearn fit --auto`" in advice


@pytest.mark.parametrize("problem, options", [
    ((resonance, 8, (2049,), 2), dict(smooth=4)), ((resonance, 8, (1025,), 1, 0.1), dict(smooth=48)),
    ((short_response, 16, (41, 41)), dict(smooth=2, bias=True)),
])
def test_the_budget_is_that_of_the_smoothed_fit(oplearn, problem, options):
    problem = Problem(*problem)
    flags = [word for name, value in options.items() for word in ([f"--{name}", value], [f"--{name}"])[value is True]]
    report = problem.diagnose(oplearn, *flags)
    models = [library.fit(*problem.draw(report["samples"]), layout=problem.layout, **options) for _ in range(8)]
    expected = np.mean([problem.error(model) for model in models])
    endless = problem.error(library.fit(*problem.draw(800), layout=problem.layout, **options))
    assert report["smooth"] == options["smooth"] and report["expected_mse"] == pytest.approx(expected, rel=0.06)
    assert report["statistical"] == pytest.approx(expected - endless, rel=0.3)


def test_the_budget_has_the_windows_of_the_kept_modes(oplearn):
    """Windows over all the modes would reach past the band's edge, and err far more."""
    problem = Problem(short_response, 16, (257,), 1, 0.02)
    problem.multiplier *= (np.abs(frequencies((257,))) <= 30)[..., None]
    problem.training, problem.test = problem.draw(16), problem.draw(60)
    report = problem.diagnose(oplearn, "--smooth", 10, "--modes", 30)
    assert report["expected_mse"] == pytest.approx(problem.error(problem.fit(smooth=10, modes=30)), rel=0.06)


def test_a_fold_that_leaves_inputs_dependent_does_not_mislead_auto():
    problem = Problem(short_response, 4, (257,), 2, 0)
    x = problem.training[0]
    x[1:, :, 1] += (x[1:, :, 0] - x[1:, :, 1]).mean(1, keepdims=True)
    assert "smooth" not in library.fit(x, applied(problem.multiplier, x), layout="nxc", smooth="auto").settings


def test_the_mirror(oplearn, data):
    training, test = ([data / "mirror" / f"{side}_100mV_{part}.npy" for side in "uy"] for part in ("train", "test"))
    oplearn("fit", *training, "--layout", "xcnn", "--smooth", "auto", "-o", "m.npz")
    assert oplearn.json("eval", "m.npz", *test)["relative_l2"] <= 0.047
    oplearn("check", "m.npz", *training)
