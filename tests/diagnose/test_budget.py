"""The diagnosis against budgets that are known."""
import numpy as np
import pytest
from planted import TERMS, Planted

CASES = {
    "noise": (dict(grid=(32, 32), noise=0.5), 100, dict(modes=14), "irreducible"),
    "few modes": (dict(grid=(32, 32)), 100, dict(modes=6), "truncation"),
    "coarse grid": (dict(grid=(32, 32), decay=1.5), 200, dict(modes=7, step=2), "truncation"),
    "few samples": (dict(grid=(1024,), decay=0.5, p=5, q=2), 9, dict(modes=512), "statistical"),
    "channels": (dict(grid=(256,), decay=0.5, p=3, q=2, noise=0.3), 60, dict(modes=50, step=2), "truncation"),
    "bias": (dict(grid=(24, 24), decay=1, noise=0.2, offset=50), 50, dict(modes=9, bias=True), "irreducible"),
    "ridge": (dict(grid=(512,), decay=0.3, noise=0.5), 40, dict(modes=200, ridge=0.05), "irreducible"),
    "bound": (dict(grid=(512,), decay=0.3, noise=0.5), 40, dict(modes=200, bound=1.2), "irreducible"),
    "three axes": (dict(grid=(12, 12, 12), decay=3, noise=0.1), 80, dict(modes=2, step=2), "truncation"),
    "four axes": (dict(grid=(6, 5, 7, 6), decay=3, noise=1), 40, dict(modes=2), "irreducible"),
}


def flags(planted, modes, step=1, bias=False, **numbers):
    found = ["--modes", modes, "--train-grid", "x".join(str(n // step) for n in planted.grid)] + ["--bias"] * bias
    return found + [word for name, value in numbers.items() for word in (f"--{name}", value)]


@pytest.mark.parametrize("name", CASES)
def test_each_planted_term_is_found_within_a_quarter(oplearn, name):
    problem, samples, settings, dominant = CASES[name]
    planted = Planted(**problem)
    report = oplearn.json("diagnose", *planted.save(samples), *flags(planted, **settings))
    known = planted.budget(samples, **settings)
    assert {term: report[term] for term in TERMS} == pytest.approx(known, rel=0.25, abs=1e-12)
    assert report["dominant"] == dominant == max(known, key=known.get)
    assert tuple(report["standard_errors"]) == TERMS
    assert sum(report[term] for term in TERMS) == pytest.approx(report["expected_mse"])


def test_aliasing_alone_is_discretization_error(oplearn):
    """The outputs copy the low modes of white noise, of which a quarter survives the aliases."""
    x = np.random.default_rng(0).standard_normal((400, 128))
    y = np.fft.irfft(np.fft.rfft(x)[:, :11], 128)
    np.savez("d.npz", x=x, y=y)
    report = oplearn.json("diagnose", "d.npz:x", "d.npz:y", "--modes", 10, "--train-grid", 32)
    assert report["discretization"] == pytest.approx((3 / 4) ** 2 * 21 / 128, rel=0.1)
    assert report["dominant"] == "discretization"
    assert "--train-grid" in report["flags"] and "would cut the error by more than 99%" in report["advice"]


def test_estimates_are_unbiased_and_their_standard_errors_honest(oplearn):
    planted, samples, settings = Planted((64,), decay=1, noise=0.3), 43, dict(modes=12, step=2)
    reports = [oplearn.json("diagnose", *planted.save(samples, seed), *flags(planted, **settings))
               for seed in range(40)]
    known = planted.budget(samples, **settings)
    for term in TERMS:
        values = np.array([report[term] for report in reports])
        claimed = np.sqrt(np.mean([report["standard_errors"][term] ** 2 for report in reports]))
        assert values.mean() == pytest.approx(known[term], rel=0.05)
        assert 0.7 < claimed / values.std(ddof=1) < 1.4, term


def test_twelve_samples_do_not_give_the_training_error(oplearn):
    planted = Planted((2048,), decay=0, noise=1, p=3, q=3)
    data = planted.save(12)
    report, known = oplearn.json("diagnose", *data, "--modes", 1024), planted.budget(12, 1024)
    assert report["irreducible"] == pytest.approx(known["irreducible"], rel=0.02)
    assert report["statistical"] == pytest.approx(known["statistical"], rel=0.06)
    assert "few_samples" in [warning["code"] for warning in report["warnings"]]


def test_repeats_along_a_second_sample_axis_stay_in_one_fold(oplearn):
    x, y = Planted((512,), decay=0, noise=1).draw(8, 0)
    np.savez("d.npz", x=x[..., 0], y=y[..., 0], xx=np.stack([x[..., 0]] * 2, 1), yy=np.stack([y[..., 0]] * 2, 1))
    once = oplearn.json("diagnose", "d.npz:x[:5]", "d.npz:y[:5]")
    twice = oplearn.json("diagnose", "d.npz:xx[:5]", "d.npz:yy[:5]", "--layout", "nnx")
    assert twice["folds"] == 5
    assert twice["irreducible"] == pytest.approx(once["irreducible"])


def test_the_curves_follow_the_known_errors(oplearn):
    planted, samples = Planted((32, 32), decay=3, noise=0.2), 64
    report = oplearn.json("diagnose", *planted.save(samples), "--modes", 7)
    curves = report["curves"]
    assert curves["modes"]["at"] == list(range(17))
    for modes in (2, 7, 16):
        assert curves["modes"]["mse"][modes] == pytest.approx(sum(planted.budget(samples, modes).values()), rel=0.1)
    assert curves["modes"]["mse"][7] == pytest.approx(report["expected_mse"])
    assert curves["grid"]["at"] == [16, 64, 256, 1024]
    for mse, modes, step in zip(curves["grid"]["mse"], (1, 3, 7, 7), (8, 4, 2, 1)):
        assert mse == pytest.approx(sum(planted.budget(samples, modes, step).values()), rel=0.1)
    assert curves["samples"]["at"] == [8, 16, 32, 56, 64]
    beyond = report["extrapolated"]["samples"]
    for at, mse in [*zip(curves["samples"]["at"], curves["samples"]["mse"]), (beyond["at"][1], beyond["mse"][1])]:
        assert mse - beyond["limit"][0] == pytest.approx(planted.budget(int(at), 7)["statistical"], rel=0.35)


def test_the_spectra_add_up_to_the_mean_squares(oplearn):
    planted = Planted((12, 9), p=2, q=3)
    report = oplearn.json("diagnose", *planted.save(30), "--modes", 3)
    with np.load("d.npz") as data:
        assert sum(report["spectra"]["input"]) == pytest.approx(np.mean(data["x"] ** 2))
        assert sum(report["spectra"]["output"]) == pytest.approx(np.mean(data["y"] ** 2))
    assert sum(report["spectra"]["error"]) == pytest.approx(report["expected_mse"])


def test_the_gain_of_a_finer_grid_is_extrapolated_to_within_a_factor_of_three(oplearn):
    planted = Planted((4096,), decay=2, noise=1e-4)
    planted.save(64)
    report = oplearn.json("diagnose", "d.npz:x[:, ::16, 0]", "d.npz:y[:, ::16, 0]")
    gain = planted.risk(planted.endless_fit(16, 0, np.inf), 127) - planted.noise.sum()
    assert 1 / 3 < report["extrapolated"]["finer_grid_gain"] / gain < 3


@pytest.mark.parametrize("options", [(), ("--points", "centered"), ("--points", "closed")])
def test_two_folds_hold_the_errors_that_eval_measures(oplearn, options):
    """With two samples nothing is rescaled, so the expected error is plain cross-validation."""
    x, y = Planted((12, 18), noise=1).draw(2, 0)
    closed = "closed" in options
    np.savez("d.npz", **{name: np.pad(u[..., 0], ((0, 0), (0, closed), (0, closed)), "wrap")
                         for name, u in (("x", x), ("y", y))})
    options += ("--train-grid", "5x7" if closed else "4x6", "--modes", "2,3", "--ridge", 0.01)
    errors = []
    for train, test in (("[:1]", "[1:]"), ("[1:]", "[:1]")):
        oplearn("fit", "d.npz:x" + train, "d.npz:y" + train, *options, "-o", "m.npz")
        oplearn("predict", "m.npz", "d.npz:x" + test, "-o", "p.npy")
        errors.append(np.mean((np.load("p.npy")[0, :12, :18] - y[int(train == "[:1]"), ..., 0]) ** 2))
    assert oplearn.json("diagnose", "d.npz:x", "d.npz:y", *options)["expected_mse"] == pytest.approx(np.mean(errors))


def test_outputs_on_a_finer_grid_keep_their_extra_detail_as_irreducible(oplearn):
    random = np.random.default_rng(0)
    x = random.standard_normal((40, 15))
    y = 3 * np.fft.irfft(np.fft.rfft(x), 45) + 0.5 * np.cos(2 * np.pi * 20 * np.arange(45) / 45)
    np.savez("d.npz", x=x, y=y)
    assert oplearn.json("diagnose", "d.npz:x", "d.npz:y")["irreducible"] == pytest.approx(0.125)


def test_backends_agree_and_threads_change_nothing(oplearn):
    data = Planted((16, 12), p=2).save(21) + ("--bias", "--modes", 2, "--train-grid", "8x6")
    fast, ref = (oplearn.json("diagnose", *data, "--backend", backend) for backend in ("fast", "ref"))
    assert [ref[term] for term in TERMS] == pytest.approx([fast[term] for term in TERMS], rel=1e-9)
    data = Planted((96, 96)).save(40)
    assert oplearn("diagnose", *data, "--json", "--threads", 1) == oplearn("diagnose", *data, "--json", "--threads", 3)
