"""Following the advice lowers the error on other samples. Each case gives a pattern for the flags of its rounds."""
import re

import numpy as np
import pytest
from following import Problem, error_of, follow
from planted import Planted


def check(oplearn, problem, start, expected):
    rounds, _ = follow(oplearn, problem, start)
    assert re.fullmatch(expected, "; ".join(flags or "end" for flags in rounds))


def parts(name, training, test, layout=""):
    """`name` has a place for x or y, if there are two arrays."""
    arrays = dict.fromkeys(name.format(side) for side in "xy")
    return Problem(*([f"{array}[{part}]" for array in arrays] for part in (training, test)), layout)


def green(name, layout="--layout xn --points closed"):
    return Problem(*([f"green/{name}.mat:{side}[:, {part}]" for side in "FU"] for part in (":80", "80:")), layout)


SHARED = {
    "mirror": Problem(*([f"mirror/{side}_100mV_{part}.npy" for side in "uy"] for part in ("train", "test")),
                      "--layout xcnn"),
    "darcy": parts("darcy/darcy_train_16.npz:{}", ":300", "700:"),
    "burgers": Problem(*([f"burgers/burgers_{part}_16.npz:{array}" for array in ("x[:200]", "y[:200, -1]")]
                         for part in ("train", "test"))),
    "laplace": green("laplace"),
    "laplace, no points": green("laplace", "--layout xn"),
    "helmholtz": green("helmholtz"),
    "cubic": green("cubic_helmholtz"),
    "periodic, no points": green("periodic_helmholtz", "--layout xn"),
    "system": green("ODE_system", "--layout xnc --points closed"),
    "holed": Problem(*([f"holed/holed_poisson.pt:{array}" for array in (f"mu[{part}]", f"u[:, {part}]")]
                       for part in ("::2", "1::2")), "--layout nc --output-layout pn"),
    "ostia": parts("ocean/ostia_monthly.nc:surface_temperature", ":43, :, ::4", "42:, :, ::4", "--layout sxy"),
    "pde/burgers": parts("pde/burgers.npz:{}", ":150, ::4", "1000:, ::4"),
    "pde/kuramoto": parts("pde/kuramoto.npy", ":20", "50:", "--layout nsx"),
    "pde/vorticity": parts("pde/vorticity.npy", ":20, :, ::2, ::2", "50:, :, ::2, ::2", "--layout nsxy"),
    "pde/darcy": parts("pde/darcy.npz:{}", ":100, ::4, ::4", "100:150, ::4, ::4", "--points closed"),
}
SIZES = r"(--modes \d+ --output-modes \d+; )+"


@pytest.mark.parametrize("name, start, expected", [
    ("mirror", "--modes 2000", r"--modes \d+; --smooth 8; --auto"),
    ("darcy", "", "--bias; (--basis sine; )?--auto"),
    ("darcy", "--basis pca --modes 4", SIZES + "--auto"),
    ("burgers", "", "--auto"),
    ("burgers", "--map kernel --modes 2", SIZES + "--auto"),
    ("laplace", "", "--basis sine; --auto"),
    ("laplace, no points", "", "--points closed --basis sine; --auto"),
    ("helmholtz", "", "--basis sine; --auto"),
    ("helmholtz", "--basis legendre", SIZES + "--auto"),
    ("cubic", "", "--basis sine; --auto"),
    ("periodic, no points", "", "--points closed; end"),
    ("system", "", "--bias; --auto"),
    ("system", "--basis pca", SIZES + "--auto"),
    ("holed", "", "--auto"),
    ("holed", "--map kernel --modes 2", r"--basis grid --output-basis pca (--output-modes \d+; )+--auto"),
    ("ostia", "", "--auto"),
    ("ostia", "--basis pca --energy 0.8", SIZES + "--auto"),
    ("pde/burgers", "--ridge 1", "--ridge 0; --auto"),
    ("pde/kuramoto", "--train-grid 8", r"(--modes 4; )?--modes \d+ --train-grid 64; --auto"),
    ("pde/vorticity", "", "--bias; --auto"),
    ("pde/darcy", "", "--bias; --basis sine; --auto"),
])
def test_shared_problems(oplearn, data, name, start, expected):
    *sets, layout = SHARED[name]
    check(oplearn, Problem(*([data / array for array in arrays] for arrays in sets), layout), start, expected)


@pytest.mark.parametrize("name", SHARED)
def test_the_search_that_it_points_to_lowers_the_error(oplearn, data, name):
    *sets, layout = SHARED[name]
    problem = Problem(*([data / array for array in arrays] for arrays in sets), layout)
    plain = error_of(oplearn, problem, layout.split())
    assert error_of(oplearn, problem, f"{layout} --auto --effort 0.01 --threads 1".split()) < plain


def generated(oplearn, problem, samples):
    oplearn("generate", *problem.split(), "--samples", samples + 100, "-o", "d.npz")
    return parts("d.npz:{}", f":{samples}", f"{samples}:")


@pytest.mark.parametrize("problem, samples, start, expected", [
    ("heat --grid 64 --noise 1", 30, "--modes 2", r"--modes \d+; --auto"),
    ("heat --grid 64 --noise 1", 30, "--basis pca --energy 0.8", SIZES + "--auto"),
    ("heat --grid 64 --fields cosine", 60, "--points centered --basis cosine --modes 5", r"(--modes \d+; )+end"),
    ("heat --grid 64 --fields cosine", 60, "--points centered", "--auto"),
    ("heat --grid 32", 60, "--modes 8 --output-modes 2", "--modes 8 --output-modes 8 --map linear; .*"),
    ("advection --grid 16x12", 20, "--train-grid 4", r"(--modes 2; )?--modes [\d,]+ --train-grid 16x12; .*"),
    ("manifold --grid 32", 200, "--basis pca --modes 2 --map mlp --epochs 20 --width 32", SIZES + "--auto"),
    # A bias gains 16% on these samples, by chance.
    ("multiplier --grid 16x16", 12, "", "--auto"),
])
def test_generated_problems(oplearn, problem, samples, start, expected):
    check(oplearn, generated(oplearn, problem, samples), start, expected)


def saved(x, y, samples=100):
    np.savez("d.npz", x=x, y=y)
    return parts("d.npz:{}", f":{samples}", f"{samples}:")


def fields(grid, samples=200):
    return Planted(grid, decay=4 + len(grid)).draw(samples, 0)[0][..., 0]


def test_walls_on_one_axis_get_sines_there(oplearn):
    waves = np.arange(1, 9)
    sines = np.sin(np.pi * waves[:, None] * np.linspace(0, 1, 33))
    codes = fields((16, 8))
    check(oplearn, saved(codes @ sines, np.roll(codes, 3, 1) / waves ** 2 @ sines), "",
          "--points periodic,closed --basis fourier,sine; --modes 8,31; end")


def test_sines_are_not_advised_where_they_lose_the_trial(oplearn):
    """The outputs vanish on the walls, but are mostly the inputs moved along, which sines cannot follow."""
    x = fields((64,))
    check(oplearn, saved(x, np.roll(x - x.mean(1, keepdims=True), 16, 1) * (np.arange(64) > 0)), "", "--auto")


def test_only_the_side_that_repeats_its_end_is_closed(oplearn):
    x = fields((32,))
    check(oplearn, saved(x, x[:, np.arange(33) % 32]), "", "--points periodic --output-points closed; --modes 16; end")


def test_two_grids_have_no_train_grid_in_common_so_it_is_dropped(oplearn):
    x = fields((64,))
    problem = saved(x, np.roll(x, 2, 1)[:, ::2])
    assert "--train-grid" not in follow(oplearn, problem, "--train-grid 4 --modes 2")[1]


def test_a_neural_operator_gets_more_modes(oplearn):
    x = fields((8,))
    problem = saved(x, np.roll(x, 2, 1) + 0.3 * np.random.default_rng(1).standard_normal(x.shape))
    check(oplearn, problem, "--map fno --depth 1 --width 4 --modes 0 --epochs 24 --augment shift", "--modes 2; .*")


def test_a_neural_operator_gets_more_epochs_until_it_overfits(oplearn):
    """With 512 epochs the error rises again."""
    check(oplearn, generated(oplearn, "manifold --grid 32", 200),
          "--map fno --depth 2 --width 8 --modes 1 --epochs 8", "--epochs 32; (--epochs 128; )?--auto")


def test_the_pointer_drops_the_options_that_pick_a_model_and_no_others(oplearn):
    np.save("u.npy", np.random.default_rng(0).standard_normal((40, 12, 16)))
    problem, kept = Problem(["u.npy"], None, "--layout nsx"), "--history 2 --seed 3"
    for model in ("--modes auto --bias", "--basis pca --map mlp --width 4 --epochs 1 --augment flip"):
        assert follow(oplearn, problem, f"{kept} {model}") == (["--auto"], f"--layout nsx {kept} --auto".split())


def test_a_kernel_with_inducing_points_says_so(oplearn):
    x = fields((8,))
    problem = saved(x, np.random.default_rng(1).standard_normal(x.shape))
    advice = [oplearn.json("diagnose", *problem.training, "--map", "kernel", *more)["advice"]
              for more in ([], ["--inducing", 8])]
    assert ["centres" in sentence for sentence in advice] == [False, True]
