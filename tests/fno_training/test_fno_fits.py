"""What a fitted FNO does, and what its options mean."""
import pathlib

import numpy as np
import pytest

import oplearn as opl

QUICK = {"map": "fno", "depth": 2, "threads": 1}


def waves(samples, *grid, seed=0, period=1, highest=2):
    """Smooth random fields, the same on any grid. They are periodic if `period` is 1."""
    random = np.random.default_rng(seed)
    points = np.stack(np.meshgrid(*[np.arange(n) / n if np.isscalar(n) else n for n in grid], indexing="ij"), -1)
    fields = 0
    for mode in np.ndindex(*[highest + 1] * len(grid)):
        size, phase = random.standard_normal((2, samples, *[1] * len(grid)))
        fields = fields + size * np.cos(2 * np.pi * (points @ mode / period + phase)) / (1 + sum(mode))
    return fields


def operator(x):
    """Nonlinear, and not local."""
    axes = tuple(range(1, x.ndim))
    return x * x.mean(axes, keepdims=True) + np.roll(x, x.shape[1] // 4, axis=1)


def error(predicted, truth):
    return np.linalg.norm(predicted - truth) / np.linalg.norm(truth)


@pytest.fixture(scope="module")
def ring():
    x = waves(200, 16)
    return opl.fit(x, operator(x), modes=4, epochs=30, **QUICK)


@pytest.mark.parametrize("grid", [(20,), (8, 7), (4, 5, 3)])
def test_it_learns_a_nonlinear_operator(grid):
    x = waves(230, *grid, highest=2 if len(grid) == 1 else 1)
    model = opl.fit(x[:200], operator(x[:200]), epochs=40, **QUICK)
    assert error(model.predict(x[200:]), operator(x[200:])) < 0.1
    assert model.settings["network"]["axes"] == ["periodic"] * len(grid)


@pytest.mark.parametrize("grid", [(15,), (8, 9), (4, 6, 5)])
def test_with_shift_it_commutes_with_shifts(grid):
    x = waves(16, *grid, highest=1)
    moves = {"shift": (3, 1, 2)[:len(grid)], "axis": tuple(range(1, x.ndim))}
    for augment, commutes in ("shift", True), (None, False):
        model = opl.fit(x, operator(x), augment=augment, epochs=3, **QUICK)
        assert (error(model.predict(np.roll(x, **moves)), np.roll(model.predict(x), **moves)) < 1e-5) == commutes


def test_predictions_converge_on_finer_grids(ring):
    finest = ring.predict(waves(5, 512, seed=1))
    gaps = [error(ring.predict(waves(5, n, seed=1)), finest[:, ::512 // n]) for n in (8, 16, 64)]
    assert gaps[0] > 10 * gaps[1] and gaps[2] < 1e-5
    assert error(finest, operator(waves(5, 512, seed=1))) < 0.03
    assert error(ring.predict(waves(5, 32, seed=1), grid=512), finest) < 1e-4
    np.testing.assert_array_equal(ring.predict(waves(5, 512, seed=1), grid=16), finest[:, ::32])


def test_between_walls_they_converge_at_second_order():
    def fields(samples, points):
        return waves(samples, np.linspace(0, 1, points), period=3.3)
    x = fields(60, 33)
    model = opl.fit(x, np.cumsum(x**2, 1), points="closed", modes=4, epochs=10, **QUICK)
    assert model.settings["network"]["axes"] == ["padded"]
    finest = model.predict(fields(4, 1025))
    gaps = [error(model.predict(fields(4, n + 1)), finest[:, ::1024 // n]) for n in (32, 64, 128)]
    assert 3.5 < gaps[0] / gaps[1] < 4.5 and 3.5 < gaps[1] / gaps[2] < 4.5


def test_each_axis_is_periodic_or_not_as_the_data_say():
    x = waves(20, 12, np.arange(14) / 14 * 0.6)
    assert opl.fit(x, x**2, epochs=1, **QUICK).settings["network"]["axes"] == ["periodic", "padded"]


def test_the_sides_may_have_other_grids():
    for inputs, outputs in (32, 20), (20, 32):
        x, y = waves(120, inputs), waves(120, outputs)**2
        assert opl.fit(x[:100], y[:100], epochs=20, **QUICK).evaluate(x[100:], y[100:])["relative_l2"] < 0.05


def test_a_model_keeps_its_coordinates(tmp_path):
    positions = np.linspace(0, 1, 20)**2
    x = waves(20, positions)
    opl.fit(x, x**2, coordinates=[positions], epochs=3, **QUICK).save(tmp_path / "m.npz")
    model = opl.load(tmp_path / "m.npz")
    np.testing.assert_array_equal(model.predict(x), model.predict(x, coordinates=[positions]))
    assert error(model.predict(x, coordinates=[positions**0.5]), model.predict(x)) > 1e-3
    with pytest.raises(opl.Error, match="fitted with coordinates"):
        model.predict(x[:, :10])


@pytest.mark.parametrize("loss", ["relative", "mse"])
def test_no_channels_units_matter(loss):
    x = np.stack([waves(60, 16), waves(60, 16, seed=1)], 1)
    y = np.stack([x[:, 0] * x[:, 1], x[:, 1]**2], 1)
    units = np.array([2.0**-400, 2.0**90])[:, None]
    plain, scaled = (opl.fit(x * u, y * u[::-1], layout="ncx", loss=loss, epochs=25, **QUICK).predict(x * u) / u[::-1]
                     for u in (units**0, units))
    assert error(plain, y) < 0.7
    np.testing.assert_allclose(scaled, plain, atol=1e-5)


def test_offsets_and_constant_channels_cost_nothing():
    x = np.stack([1e9 + waves(200, 16), np.full((200, 16), 0.1)], 1)
    y = np.stack([np.full((200, 16), 7.0), 1e9 + operator(x[:, 0] - 1e9)], 1)
    predicted = opl.fit(x, y, layout="ncx", epochs=20, **QUICK).predict(x)
    np.testing.assert_allclose(predicted[:, 0], 7, rtol=1e-14)
    assert error(predicted[:, 1] - 1e9, y[:, 1] - 1e9) < 0.05


@pytest.mark.parametrize("loss, figure", [("relative", "relative_l2"), ("mse", "mse")])
def test_the_validation_loss_is_in_evals_terms(loss, figure):
    x = np.repeat(waves(1, 16), 60, 0)
    model = opl.fit(x, 30 * x**2, loss=loss, epochs=1, **QUICK)
    assert model.settings["training"]["validation_loss"] == pytest.approx(model.evaluate(x, 30 * x**2)[figure], 1e-3)


def test_the_default_modes_follow_the_spectrum():
    x = waves(8, 256)
    noise = 0.3 * np.random.default_rng(0).standard_normal(x.shape)
    modes = [opl.fit(x, y, epochs=1, **QUICK).settings["input"]["modes"][0]
             for y in (x, x + noise, x * np.cos(2 * np.pi * 40 * np.arange(256) / 256))]
    assert modes[0] == 12 and modes[1] < 40 and modes[2] == 42


@pytest.mark.parametrize("augment, moves", [
    ("flip", [(1, 1), (-1, 1)]), ("transpose", [(1, 1), (1, 2)]),
    ("flip,transpose", [(1, 1), (-1, 1), (1, 2), (-1, 2)])])
def test_it_learns_the_mean_over_the_declared_symmetries(augment, moves):
    # Few epochs of many samples, so that the network cannot tell a sample's orientation by remembering it.
    x = np.random.default_rng(0).standard_normal((1600, 5, 5))
    model = opl.fit(x, np.roll(x, 1, 1), augment="shift," + augment, loss="mse", epochs=4, validation=0, **QUICK)
    assert error(model.predict(x), np.mean([np.roll(x, *move) for move in moves], 0)) < 0.15


def test_the_seed_fixes_the_bytes_for_any_threads(oplearn):
    x = waves(30, 24, 24).astype(np.float32)
    np.savez("d.npz", x=x, y=operator(x))
    np.savez_compressed("f.npz", x=np.asfortranarray(x), y=np.asfortranarray(operator(x)))
    files = []
    for data, threads, seed in ("d", 1, 0), ("d", 3, 0), ("f", 2, 0), ("d", 1, 1):
        oplearn("fit", f"{data}.npz:x", f"{data}.npz:y", "--map", "fno", "--epochs", 3, "--modes", 3, "--augment",
                "flip", "--threads", threads, "--seed", seed, "-o", "m.npz")
        files.append(pathlib.Path("m.npz").read_bytes())
    assert files[0] == files[1] == files[2] != files[3]


@pytest.mark.parametrize("grid, modes", [(16, None), (64, 9), (64, 3)])
def test_training_can_start_from_a_model(ring, tmp_path, grid, modes):
    ring.save(tmp_path / "ring.npz")
    x = waves(40, grid, seed=2)
    still = opl.fit(x, operator(x), map="fno", start_from=tmp_path / "ring.npz", modes=modes, epochs=1,
                    learning_rate=1e-12)
    assert error(still.predict(x), ring.predict(x)) < (0.05 if modes == 3 else 1e-6)
    moved = opl.fit(x, operator(x) + x / 5, map="fno", start_from=tmp_path / "ring.npz", modes=modes, epochs=15)
    assert error(moved.predict(x), operator(x) + x / 5) < 0.03
    assert [model.settings["training"]["started_from_model"] for model in (ring, moved)] == [False, True]


def test_new_modes_of_a_plane_keep_the_old_ones_in_place(tmp_path):
    x = waves(16, 12, 12)
    first = opl.fit(x, operator(x), modes=(1, 2), epochs=5, **QUICK)
    first.save(tmp_path / "m.npz")
    wider = opl.fit(x, operator(x), map="fno", start_from=tmp_path / "m.npz", modes=(4, 3), epochs=1,
                    learning_rate=1e-12)
    assert error(wider.predict(x), first.predict(x)) < 1e-6


def test_unrolling_trains_on_the_errors_of_rollouts():
    run = np.stack([np.roll(waves(1, 16)[0], t) * 0.9**t for t in range(5)])
    runs = np.repeat(run[None], 20, 0)
    model = opl.fit(runs, layout="nsx", history=2, unroll=3, epochs=2, **QUICK)
    from_each_window = [np.sum(model.evaluate(runs[:, first:], steps=3 - first)["steps"] / np.arange(1, 4 - first))
                        for first in range(3)]
    assert model.settings["training"]["validation_loss"] == pytest.approx(np.mean(from_each_window), 0.02)


@pytest.mark.parametrize("options, words, code", [
    (["--modes", 9], "neuraloperator calls 2K", 1),
    (["--unroll", 2], "--unroll is for trajectories", 2),
    (["--basis", "pca"], "leave it out", 2),
    (["--width", 5000], "at most 1024", 2),
    (["--backend", "ref"], "does not train", 2),
    (["--learning-rate", 1e6], "diverged", 1),
    (["--augment", "transpose"], "two space axes", 1),
    (["--start-from", "linear.npz"], "linear.npz is not an FNO", 1),
    (["--start-from", "first.npz", "--width", 8], "its --width is 16", 1),
    (["--start-from", "first.npz", "--augment", "shift"], "fitted without", 2),
    (["--checkpoint", "d.npz"], "d.npz is not a checkpoint", 1),
    (["--checkpoint", "first.npz"], "--start-from takes a model", 1),
    (["--checkpoint", "run.npz", "--seed", 1], "differs in its --seed", 1),
    (["--checkpoint", "run.npz", "--modes", 2], "differs in its --modes", 1),
    (["--checkpoint", "run.npz", "--start-from", "first.npz", "--learning-rate", 0.01], "another run", 1),
    (["--checkpoint", "m.npz"], "different names", 1),
    (["--checkpoint", "nowhere/run.npz"], "nowhere/run.npz", 1),
])
def test_what_cannot_be_done_is_refused(oplearn, options, words, code):
    np.savez("d.npz", x=waves(20, 16), y=waves(20, 16)**2)
    fit = ["fit", "d.npz:x", "d.npz:y"]
    oplearn(*fit, "-o", "linear.npz")
    fit += ["--map", "fno", "--epochs", 10]
    oplearn(*fit, "--checkpoint", "run.npz", "-o", "first.npz")
    before = {path: path.read_bytes() for path in pathlib.Path().iterdir()}
    assert words in oplearn.error(*fit, *options, "-o", "m.npz", code=code)
    assert before == {path: path.read_bytes() for path in pathlib.Path().iterdir()}


def test_a_checkpoint_knows_its_data(tmp_path):
    x = waves(20, 16)
    opl.fit(x, x**2, epochs=2, checkpoint=tmp_path / "run.npz", **QUICK)
    assert {"progress", "parameters", "best", "optimizer"} <= set(np.load(tmp_path / "run.npz"))
    with pytest.raises(opl.Error, match="differs in its data's checksum"):
        opl.fit(x, x[[*range(18), 19, 18]]**2, epochs=2, checkpoint=tmp_path / "run.npz", **QUICK)


@pytest.mark.parametrize("grid, options, words", [
    ((16,), ["--augment", "shift"], "do not join up"), ((16,), ["--augment", "flip"], "--points closed or centered"),
    ((16,), ["--augment", "flip", "--points", "closed"], ""), ((3, 16), [], "if those are channels"),
    ((16,), ["--start-from", "ring.npz"], "--start-from takes space axis 1 for periodic")])
def test_likely_mistakes_are_warned_of(oplearn, ring, grid, options, words):
    ring.save("ring.npz")
    np.save("x.npy", waves(20, *grid, period=3.3))
    warnings = oplearn.run("fit", "x.npy", "x.npy", "--map", "fno", "--epochs", 1, *options, "-o", "m.npz").stderr
    assert words in warnings and warnings.count("warning") == bool(words)


def test_it_fills_in_points_that_only_the_inputs_lack():
    y = waves(200, 16)
    x = np.where(np.arange(16) // 4 == 1, np.nan, y)
    assert error(opl.fit(x, y, epochs=30, **QUICK).predict(x), y) < 0.05


def test_outputs_on_a_coarser_grid_keep_their_points_beside_missing_ones():
    x, y = waves(100, (np.arange(32) + 0.5) / 32, highest=1), waves(100, (np.arange(16) + 0.5) / 16, highest=1)
    y[:, ::4] = np.nan
    assert opl.fit(x, y, points="centered", epochs=30, **QUICK).evaluate(x, y)["relative_l2"] < 0.1


def test_a_channel_that_was_constant_cannot_be_inherited(tmp_path):
    x = waves(20, 16)
    opl.fit(x, np.ones_like(x), epochs=1, **QUICK).save(tmp_path / "m.npz")
    with pytest.raises(opl.Error, match="nothing to learn in output channel 0"):
        opl.fit(x, x**2, start_from=tmp_path / "m.npz", **QUICK)


def test_unrolling_survives_rollouts_that_run_away(oplearn):
    runs = np.stack([np.roll(waves(10, 16), t, 1) for t in range(12)], 1)
    np.savez("d.npz", usual=runs, large=10 * runs)
    fit = ["--layout", "nsx", "--map", "fno", "--epochs", 20, "-o"]
    oplearn("fit", "d.npz:usual", *fit, "first.npz")
    assert "overflow by step" in oplearn.error("eval", "first.npz", "d.npz:large", "--steps", 10)
    # At the default rate, rounding decides where such a fit ends.
    done = oplearn.run("fit", "d.npz:large", *fit, "second.npz", "--start-from", "first.npz", "--unroll", 10,
                       "--learning-rate", 0.0003)
    assert "times the size that the model" in done.stderr
    before, after = (oplearn.json("eval", name, "d.npz:large")["relative_l2"] for name in ("first.npz", "second.npz"))
    assert after < before


def lacking_samples():
    x = waves(10, 16)
    return x, operator(x), {"epochs": 150, "modes": 4}


def lacking_modes():
    x = waves(200, 16, highest=3)
    return x, np.roll(x, 4, 1), {"epochs": 15, "modes": 0, "augment": "shift"}


def lacking_points():
    x = np.sign(waves(300, 256, highest=4))
    return x[:, ::16], np.fft.irfft(np.fft.rfft(x)[:, :3], 16), {"epochs": 15, "modes": 3}


def lacking_epochs():
    x = waves(300, 32)
    return x, operator(x), {"epochs": 2, "modes": 4}


def lacking_signal():
    x = waves(400, 32)
    return x, x + np.random.default_rng(0).standard_normal(x.shape), {"epochs": 8, "modes": 3}


@pytest.mark.parametrize("problem, term, words", [
    (lacking_samples, "statistical", "Samples limit"), (lacking_modes, "truncation", "--modes 2"),
    (lacking_points, "discretization", "The grid limits"), (lacking_epochs, "training", "--epochs 8"),
    (lacking_signal, "unexplained", "noise")])
def test_diagnose_names_what_is_lacking(problem, term, words):
    x, y, options = problem()
    report = opl.diagnose(x, y, **QUICK, **options)
    assert report["dominant"] == term and words in report["advice"]
    kept = len(x) - report["held_out"]
    model = opl.fit(x[:kept], y[:kept], **QUICK, **options)
    assert report["expected_mse"] == pytest.approx(model.evaluate(x[kept:], y[kept:])["mse"])
