"""What diagnose says: advice, warnings, refusals and the picture."""
import re
import shutil

import numpy as np
import pytest
from planted import Planted

import oplearn as opl


def warnings_on(oplearn, x, *options):
    np.save("x.npy", x)
    return {warning["code"] for warning in oplearn.json("diagnose", "x.npy", "x.npy", *options)["warnings"]}


def smooth(grid, samples=40, seed=0):
    return Planted(grid, decay=4 + len(grid)).draw(samples, seed)[0][..., 0]


def gain_of(oplearn, planted, samples, before, after):
    data = planted.save(samples)
    x, y = planted.draw(300, 1)
    np.savez("t.npz", x=x, y=y)
    errors = []
    for options in (before, after):
        oplearn("fit", *data, *options, "-o", "m.npz")
        errors.append(oplearn.json("eval", "m.npz", "t.npz:x", "t.npz:y")["mse"])
    return 100 * (1 - errors[1] / errors[0])


@pytest.mark.parametrize("problem, samples, options, words", [
    (dict(grid=(32, 32), noise=0.1), 60, ("--modes", 3), r"--modes [\d,]+"),
    (dict(grid=(32, 32), noise=0.1), 60, ("--train-grid", 8), r"--modes [\d,]+ --train-grid 32x32"),
    (dict(grid=(32,), noise=0.5, offset=2), 400, (), r"--bias"),
    (dict(grid=(32,), noise=0.1), 400, ("--ridge", 0.5), r"--ridge 0"),
    (dict(grid=(32,), noise=0.1), 400, ("--bound", 0.3), r"--bound inf"),
])
def test_following_the_advice_gains_what_it_says(oplearn, problem, samples, options, words):
    planted = Planted(**problem)
    report = oplearn.json("diagnose", *planted.save(samples), *options)
    change, promised = re.search(rf"({words}) would cut the error by about (\d+)%", report["advice"]).groups()
    assert report["flags"] == change.split()
    assert gain_of(oplearn, planted, samples, options, change.split()) == pytest.approx(int(promised), abs=6)


def test_the_gain_from_twice_the_samples_is_right(oplearn):
    planted = Planted((1024,), decay=0, p=5)
    advice = oplearn.json("diagnose", *planted.save(9), "--modes", 512)["advice"]
    promised = int(re.search(r"Twice the samples would cut the error by about (\d+)%", advice).group(1))
    before, after = (sum(planted.budget(samples, 512).values()) for samples in (9, 18))
    assert 100 * (1 - after / before) == pytest.approx(promised, abs=6)


def test_noise_is_not_cured_by_samples(oplearn):
    text = oplearn("diagnose", *Planted((64,), noise=1).save(200))
    assert "More samples or modes will not help" in text
    assert re.search(r"irreducible .* largest", text)


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("scale", [0, 1])
def test_exact_data_leave_nothing_to_change(oplearn, dtype, scale):
    x = smooth((15, 15)).astype(dtype)
    np.savez("d.npz", x=x * scale, y=np.roll(x, 1, 1) * scale)
    assert "nothing needs to change" in oplearn("diagnose", "d.npz:x", "d.npz:y")


def test_small_noise_on_a_large_offset_is_not_taken_for_rounding(oplearn):
    planted = Planted((33,), noise=1e-6, offset=101325)
    report = oplearn.json("diagnose", *planted.save(200), "--bias")
    assert report["irreducible"] == pytest.approx(planted.noise.sum(), rel=0.25)
    assert "noise" in report["advice"]


@pytest.mark.parametrize("grid", [(64,), (32, 48), (24, 20, 24)])
def test_each_warning_comes_only_with_its_cause(oplearn, grid):
    x = smooth(grid)
    assert warnings_on(oplearn, x) == set()
    assert "not_periodic" in warnings_on(oplearn, x[:, :grid[0] // 2])
    repeated = np.concatenate([x, x[:, :1]], 1)
    assert warnings_on(oplearn, repeated) == {"repeated_end"}
    assert warnings_on(oplearn, repeated, "--points", ",".join(["closed"] + ["periodic"] * (len(grid) - 1))) == set()
    assert warnings_on(oplearn, np.random.default_rng(0).standard_normal(x.shape)) == {"not_decayed"}


def test_a_kink_without_a_jump_is_not_periodic(oplearn):
    waves = np.arange(1, 6)[:, None]
    x = np.random.default_rng(0).standard_normal((40, 5)) @ (np.sin(np.pi * waves * np.arange(64) / 64) / waves ** 2)
    assert warnings_on(oplearn, x) == {"not_periodic"}


@pytest.mark.parametrize("samples", [2, 5, 12])
def test_few_periodic_samples_raise_no_false_alarm(oplearn, samples):
    for seed in range(8):
        assert warnings_on(oplearn, smooth((64,), samples, seed)) == {"few_samples"}


def test_warnings_go_to_stderr_unless_quiet(oplearn):
    np.save("x.npy", smooth((32, 32))[:, :, :16])
    assert "inputs are not periodic along space axis 2" in oplearn.run("diagnose", "x.npy", "x.npy").stderr
    assert oplearn.run("diagnose", "x.npy", "x.npy", "--quiet").stderr == ""


def test_more_unknowns_than_samples_asks_for_samples(oplearn):
    done = oplearn.run("diagnose", *Planted((32,), p=4).save(3))
    assert "only their sum means much" in done.stderr
    assert "add samples" in done.stdout


@pytest.mark.parametrize("grid", [(1,), (2,), (7,), (1, 5), (3, 2, 1, 4)])
def test_tiny_grids(oplearn, grid):
    report = oplearn.json("diagnose", *Planted(grid, noise=1).save(400), "--modes", "auto", "--ridge", "auto")
    assert report["irreducible"] == pytest.approx(Planted(grid, noise=1).noise.sum(), rel=0.25)


def test_refusals(oplearn):
    x = smooth((16,))
    np.save("x.npy", x)
    x[33, 2] = np.nan
    np.save("bad.npy", x)
    assert "x.npy[:1] has one sample" in oplearn.error("diagnose", "x.npy[:1]", "x.npy[:1]")
    assert "bad.npy: sample 33" in oplearn.error("diagnose", "x.npy", "bad.npy")
    assert "largest K allowed is 4" in oplearn.error("diagnose", "x.npy", "x.npy", "--modes", 5, "--train-grid", 8)
    assert "leave --solver out" in oplearn.error("diagnose", "x.npy", "x.npy", "--solver", "sgd", code=2)
    assert ".svg" in oplearn.error("diagnose", "x.npy", "x.npy", "--plot", "d.pdf", code=2)


def test_rounding_is_not_reported_as_a_share(oplearn):
    np.save("x.npy", np.random.default_rng(0).standard_normal((30, 15)))
    diagnose = ["diagnose", "x.npy", "x.npy", "--map"]
    assert "leave out almost none of the inputs' energy and almost none of" in oplearn(*diagnose, "kernel")
    cut = oplearn(*diagnose, "linear", "--modes", 7, "--output-modes", 3)
    assert re.search(r"almost none of the inputs' energy and \d\d(\.\d)?% of the outputs'", cut)


@pytest.mark.parametrize("options, model", [([], "multiplier"), (["--map", "fno", "--epochs", 2], "FNO"),
                                            (["--map", "kernel"], "kernel")])
def test_the_help_names_each_model_s_terms(oplearn, options, model):
    np.save("x.npy", smooth((16,)))
    terms = set(oplearn.json("diagnose", "x.npy", "x.npy", *options)["standard_errors"])
    clause = next(part for part in re.split(r"[;.]", oplearn("diagnose", "--help")) if model in part)
    assert terms and all(term.split("_")[-1] in clause for term in terms)


@pytest.mark.parametrize("name, value", [("auto", True), ("effort", 2), ("coverage", 0.8)])
def test_the_options_of_an_automatic_fit_are_refused(oplearn, name, value):
    x = smooth((16,))
    np.save("x.npy", x)
    assert f"--{name}" not in oplearn("diagnose", "--help")
    assert f"--{name}" in oplearn.error("diagnose", "x.npy", "x.npy", f"--{name}", code=2)
    with pytest.raises(opl.Error, match="are for fit"):
        opl.diagnose(x, x, **{name: value})


@pytest.mark.skipif(not shutil.which("gnuplot"), reason="no gnuplot")
@pytest.mark.parametrize("grid", [(1,), (700,), (16, 16), (6, 4, 5)])
def test_the_picture_has_every_panel(oplearn, tmp_path, grid):
    oplearn("diagnose", *Planted(grid, q=2).save(24), "--plot", "d.svg")
    picture = (tmp_path / "d.svg").read_text()
    for words in ("Error budget", "against modes", "against samples", "against training grid", "Spectrum of the inputs",
                  "Held-out sample 23, channel 0", "Prediction less truth", "extrapolated", "d.npz:x"):
        assert words in picture


@pytest.mark.skipif(not shutil.which("gnuplot"), reason="no gnuplot")
@pytest.mark.parametrize("grid, decay, words", [((3000,), 6, ">3000<"), ((3000,), 0, "only the first 256 of 3000"),
                                                ((130, 8), 4, "axis 1, thinned from 130 points")])
def test_the_picture_shows_the_whole_example_or_says_that_it_does_not(oplearn, tmp_path, grid, decay, words):
    oplearn("diagnose", *Planted(grid, decay=decay).save(8), "--plot", "d.svg")
    picture = (tmp_path / "d.svg").read_text()
    example = picture[picture.index("expected error"):].replace("> ", ">")
    assert words in example and ("only the first" in example) == (decay == 0)


def test_without_gnuplot_the_report_is_still_printed(oplearn):
    done = oplearn.run("diagnose", *Planted((16,)).save(24), "--plot", "d.png", code=1, env={"PATH": "/nowhere"})
    assert "irreducible" in done.stdout and "gnuplot" in done.stderr


def test_darcy_is_not_periodic_and_needs_a_bias(oplearn, data):
    train, test = data / "darcy/darcy_train_16.npz", data / "darcy/darcy_test_16.npz"
    report = oplearn.json("diagnose", f"{train}:x", f"{train}:y")
    assert {w["side"] for w in report["warnings"] if w["code"] == "not_periodic"} == {"input", "output"}
    assert report["dominant"] == "irreducible" and "--bias" in report["advice"]
    oplearn("fit", f"{train}:x", f"{train}:y", "-o", "m.npz")
    measured = oplearn.json("eval", "m.npz", f"{test}:x", f"{test}:y")["mse"]
    assert report["expected_mse"] == pytest.approx(measured, rel=0.25)


def test_the_mirror_is_periodic_and_is_validated_by_realisation(oplearn, data):
    files = [data / f"mirror/{side}_100mV_train.npy" for side in "uy"]
    report = oplearn.json("diagnose", *files, "--layout", "xcnn")
    assert report["folds"] == 6 and [w["code"] for w in report["warnings"]] == ["few_samples"]
    assert report["extrapolated"]["finer_grid_gain"] is None
    u, y = (np.load(file) for file in files)
    errors = []
    for left_out in range(6):
        np.savez("d.npz", u=np.delete(u, left_out, 2), y=np.delete(y, left_out, 2))
        oplearn("fit", "d.npz:u", "d.npz:y", "--layout", "xcnn", "-o", "m.npz")
        errors.append(oplearn.json("eval", "m.npz", *(f"{file}[:, :, {left_out}]" for file in files))["mse"])
    assert report["curves"]["samples"]["at"][0] == 10
    assert report["curves"]["samples"]["mse"][0] == pytest.approx(np.mean(errors), rel=1e-3, abs=0)
