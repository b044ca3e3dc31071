"""The picture of an evaluation: what its script holds, and that gnuplot draws it."""
import os
import pathlib
import re
import shutil

import numpy as np
import pytest

import oplearn as opl

RNG = np.random.default_rng(6)
DATA = "m.npz", "d.npz:x", "d.npz:y"
TO_MESH = {"layout": "nc", "output_layout": "np", "bias": True}


def saved(x, y, arrays={}, **options):
    np.savez("d.npz", x=x, y=y, **arrays)
    model = opl.fit(x, y, **options)
    model.save("m.npz")
    return model


class Panel:
    def __init__(self, script):
        self.script = script
        self.series = [np.loadtxt(rows.splitlines(), ndmin=2) for rows in re.findall("<< END\n(.*?)END", script, re.S)]

    def range(self, axis):
        return [float(end) for end in re.search(rf"set {axis}range \[(.*):(.*)\]", self.script).groups()]

    def pixels(self):
        """The x and y of the middle of each."""
        edges = [np.linspace(*self.range(a), count + 1) for a, count in zip("xy", self.series[0].shape[::-1])]
        return np.meshgrid(*[(edge[1:] + edge[:-1]) / 2 for edge in edges])


@pytest.fixture
def panels(oplearn, tmp_path):
    """Runs eval with a gnuplot whose picture is its script."""
    (tmp_path / "gnuplot").write_text("#!/bin/sh\nexec cat\n")
    (tmp_path / "gnuplot").chmod(0o700)

    def draw(*arguments):
        oplearn.run("eval", *arguments, "--plot", "p.svg", env={**os.environ, "PATH": f"{tmp_path}:{os.defpath}"})
        return [Panel(script) for script in (tmp_path / "p.svg").read_text().split("plot NaN")[:-1]]
    return draw


def test_a_volume_shows_the_middle_of_its_worst_channel(panels):
    x = RNG.standard_normal((9, 2, 4, 6, 5, 3))
    y = np.stack([x[:, 0] + 10, x[:, 1] ** 2], axis=1)
    y[:, 1, 1, 2] = np.nan
    model = saved(x, y, layout="ncxyzt", basis="pca", modes=4, bias=True)
    errors, drawn = model.evaluate(x, y, per_sample=True), panels(*DATA)
    channel = np.argmax([channel["relative_l2"] for channel in errors["channels"]])
    order = np.argsort(errors["per_sample"]["relative_l2"])
    for row, sample in (drawn[:4], order[4]), (drawn[4:8], order[-1]):
        given, truth, predicted = (values[sample, channel, :, :, 2, 1].T for values in (x, y, model.predict(x)))
        for panel, expected in zip(row, [given, truth, predicted, predicted - truth]):
            assert np.allclose(panel.series[0], expected, equal_nan=True)
        both, largest = [truth, predicted], np.nanmax(abs(predicted - truth))
        assert row[1].range("cb") == row[2].range("cb") == pytest.approx([np.nanmin(both), np.nanmax(both)])
        assert row[3].range("cb") == pytest.approx([-largest, largest])
    assert channel == 1 and drawn[8].series[0][1::2, 1].sum() == 9


def test_a_history_shows_its_last_state_and_a_rollout_its_growth(panels):
    u = RNG.standard_normal((3, 8, 10))
    np.save("u.npy", u)
    model = opl.fit(u, layout="nsx", history=3)
    model.save("m.npz")
    errors, drawn = model.evaluate(u, steps=4), panels("m.npz", "u.npy", "--steps", 4)
    trajectory, window = divmod(errors["worst"][0], 5)
    assert np.allclose(drawn[3].series[0].T, [np.arange(10) / 10, u[trajectory, window + 2]])
    assert np.allclose(drawn[4].series[0][:, 1], u[trajectory, window + 3])
    assert np.allclose(drawn[7].series[0].T, [[1, 2, 3, 4], errors["steps"]])


def test_an_image_follows_uneven_and_falling_coordinates(panels):
    at = np.array([9, 8.5, 7, 4, 1.0])
    x = RNG.standard_normal((8, 5, 4))
    model = saved(x, x ** 2, basis="pca", modes=2, coordinates=[at, None])
    truth = panels(*DATA)[5]
    nearest = abs(truth.pixels()[0][0, :, None] - at).argmin(axis=1)
    assert np.allclose(truth.series[0], x[model.evaluate(x, x ** 2)["worst"][0], nearest].T ** 2)
    assert truth.range("x") == [-0.5, 9.25]


def test_a_mesh_is_drawn_where_its_nodes_are_in_each_sample(panels):
    nodes = np.mgrid[-2:2:41j, -1:1:21j].reshape(2, -1)
    nodes = RNG.permutation(nodes[:, np.hypot(*nodes) > 0.5], axis=1)
    mu = np.linspace(2, 1, 7)[:, None]
    y = mu ** 2 * nodes[0] + nodes[1]
    model = saved(mu, y, {"at": nodes.T, "moving": nodes[0][:, None] + np.arange(7), "up": nodes[1]}, **TO_MESH)
    worst = model.evaluate(mu, y)["worst"][0]
    assert worst > 0
    for shift, flags in (0, ["d.npz:at"]), (worst, ["d.npz:moving", "--positions", "d.npz:up"]):
        truth = panels(*DATA, "--positions", *flags)[5]
        across, up = truth.pixels()
        radius, image = np.hypot(across - shift, up), truth.series[0]
        assert np.isnan(image[radius < 0.3]).all() and np.isfinite(image[radius > 0.6]).all()
        assert abs(image - mu[worst] ** 2 * (across - shift) - up)[radius > 0.6].max() < 0.07 * (mu[worst] ** 2 + 1)


def test_a_solid_mesh_shows_its_middle_layer(panels):
    nodes = np.mgrid[:7, :7, :7].reshape(3, -1)
    saved(RNG.random((5, 1)), np.tile(nodes[2], (5, 1)), {"at": nodes}, **TO_MESH)
    assert (panels(*DATA, "--positions", "d.npz:at")[1].series[0] == 3).all()


def test_bad_positions_are_refused(oplearn, tmp_path):
    saved(RNG.random((6, 2)), RNG.random((6, 20)), {"nan": np.full((20, 2), np.nan)}, **TO_MESH)
    np.save("at.npy", RNG.random((20, 5)))
    plot = "eval", *DATA, "--plot", "p.svg", "--positions"
    assert "not the positions of 20 nodes" in oplearn.error(*plot, "at.npy[1:, :2]")
    assert "for 5 samples, but the data has 6" in oplearn.error(*plot, "at.npy")
    assert "finite" in oplearn.error(*plot, "d.npz:nan")
    assert "also an input" in oplearn.error(*plot, "at.npy[:, :2]", "--per-sample", "at.npy")
    assert "up to 3" in oplearn.error(*plot, "at.npy", *["--positions", "at.npy"] * 3, code=2)
    assert "--plot" in oplearn.error("eval", *DATA, "--positions", "at.npy", code=2)
    saved(RNG.random((6, 20)), RNG.random((6, 20)))
    assert "for a mesh" in oplearn.error(*plot, "at.npy", code=2) and not (tmp_path / "p.svg").exists()


def test_without_gnuplot_the_report_and_the_file_are_still_made(oplearn):
    saved(RNG.random((6, 2)), RNG.random((6, 20)), **TO_MESH)
    done = oplearn.run("eval", *DATA, "--plot", "p.png", "--per-sample", "e.npy", code=1, env={"PATH": "/nowhere"})
    assert "relative_l2" in done.stdout and "gnuplot" in done.stderr and "with --positions" in done.stderr
    assert np.load("e.npy").shape == (6, 3)


@pytest.mark.skipif(not shutil.which("gnuplot"), reason="no gnuplot")
@pytest.mark.parametrize("shape, outputs, options, words", [
    ((1, 1), np.sin, {}, "Spectra"),
    ((4, 3000), np.sin, {"modes": 3}, "only the first 256 of 3000"),
    ((5, 1, 6), np.zeros_like, {}, "mean squared error"),
    ((5, 4, 4), lambda x: 1 + 1e-15 * x, {"bias": True}, "RMS error"),
    ((5, 4, 4), lambda x: 1e-170 * x, {}, "Truth"),
    ((5, 2, 3, 4, 5), lambda x: 1e140 * x ** 2, {"layout": "ncxyz"}, "middle slices"),
    ((9, 20), np.cos, {"layout": "np"}, "node"),
    ((600, 3), np.exp, {"layout": "nc"}, "300 of the samples"),
    ((9, 600), np.exp, {"layout": "nc"}, "thinned from 600"),
    ((9,), np.exp, {"layout": "n"}, "Predictions"),
])
def test_gnuplot_draws_every_kind_of_data(oplearn, shape, outputs, options, words):
    x = RNG.standard_normal(shape)
    saved(x, outputs(x), **options)
    oplearn("eval", *DATA, "--plot", "p.svg")
    picture = pathlib.Path("p.svg").read_text()
    assert all(text in picture for text in (words, "Median: sample", "Worst: sample", "Spread of the errors"))
