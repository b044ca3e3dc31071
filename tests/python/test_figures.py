"""Figures in Python: the SVG shows what the numbers say."""
import copy
import ctypes
import json
import os
import pathlib
import pickle
import shutil
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from svg_reader import SVG, panels_of

import oplearn as opl
from oplearn._figure import Figure, check_figure_path, figure_of, write_figure
from oplearn._library import Handle, call, call_for_json
from oplearn._views import view_of

RELEASED = pathlib.Path(__file__).parents[1] / "released" / "a87547a"
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")


def noise(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape)


def near(found, expected, share=0.005):
    """To within a pixel, or a shade, of the range that is drawn."""
    return np.shape(found) == np.shape(expected) and np.allclose(
        found, expected, rtol=0, atol=2 * share * np.nanmax(np.abs(expected)), equal_nan=True)


def rms(values, axis=None):
    return np.sqrt(np.mean(abs(values) ** 2, axis=axis))


def model_panels(model):
    return panels_of(figure_of("model", model._handle))


class Request(ctypes.Structure):
    _fields_ = [("size", ctypes.c_size_t), ("steps", ctypes.c_size_t), ("per_sample", ctypes.c_int),
                ("examples", ctypes.c_int)]


def evaluation_figure(model, x, y=None, examples=True, steps=0, positions=None):
    views = [None if values is None else view_of(values) for values in (x, y, positions)]
    inputs, outputs, nodes = (view and Handle("source", "source_from_view", view, b"array") for view in views)
    evaluation = Handle("evaluation", "evaluation_create", model._handle, inputs, outputs,
                        Request(ctypes.sizeof(Request), steps, 0, examples), None)
    mesh = nodes and Handle("mesh", "mesh_create", model._handle, ctypes.c_size_t(1),
                            ctypes.byref(nodes._as_parameter_))
    return figure_of("evaluation", evaluation, mesh)


def test_a_multiplier_shows_its_gain_and_phase():
    k = np.arange(-8, 9)
    drawn = model_panels(opl.Model.from_multiplier(np.exp(-abs(k) + 0.3j * k)[:, None, None]))
    (modes, gain), = drawn["Gain"].lines()
    assert near(modes, k[8:]) and near(np.log(gain), -k[8:])
    assert near(drawn["Phase"].dots(), [k[8:], np.degrees(0.3 * k[8:])])


@pytest.mark.parametrize("basis, modes", [("fourier", np.arange(-2, 3)), ("sine", np.arange(1, 3)),
                                          ("cosine", np.arange(3))])
@pytest.mark.parametrize("axes", [2, 4])
def test_a_multiplier_of_several_axes_and_channels(basis, modes, axes):
    x, y = noise(9, 2, *[5] * axes), noise(9, 3, *[5] * axes, seed=1)
    model = opl.fit(x, y, layout="ncxyzt"[:2 + axes], basis=basis, modes=2)
    drawn, gain = model_panels(model), np.linalg.norm(model.multiplier, axis=(-2, -1))
    wavenumbers = abs(np.array(np.meshgrid(*[modes] * axes, indexing="ij"))).max(axis=0)
    shells = np.unique(wavenumbers)
    assert near(drawn["Gain: RMS and range"].dots(), [shells, [rms(gain[wavenumbers == k]) for k in shells]])
    band = drawn["Gain: RMS and range"].lines(tag="polygon")[0][1]
    assert near([band.min(), band.max()], [gain.min(), gain.max()])
    assert near(drawn["Gain by mode"].image(modes, modes), gain[(..., *[abs(modes).argmin()] * (axes - 2))])
    assert near(drawn["RMS gain between channels"].image([0, 1], [0, 1, 2]),
                rms(model.multiplier, tuple(range(axes))).T)


def test_pooling_keeps_a_lone_peak():
    multiplier = np.ones((20001, 1, 1))
    multiplier[[1000, -1001]] = 7
    modes, gain = model_panels(opl.Model.from_multiplier(multiplier))["Gain: RMS and range"].lines(tag="polygon")[0]
    assert near(gain.max(), 7) and near(modes[gain.argmax()], 9000)
    x = noise(400, 300)
    y = np.zeros((400, 2)) - 5 * x[:, 201:202]
    matrix = model_panels(opl.fit(x, y, layout="nc"))["Linear map: largest in each pixel"]
    assert near(matrix.image([20, 201], [0]), [[0], [-5 * x[:, 201].std()]])


def test_principal_components_a_matrix_and_bands_with_missing_points():
    x = noise(60, 6, 4) * np.arange(1, 5)
    y = np.cumsum(x, axis=1)
    y[:, 1, 2] = np.nan
    model = opl.fit(x[:30], y[:30], basis="pca", modes=5, output_modes=3).calibrate(x[30:], y[30:])
    drawn, grid, gaps = model_panels(model), (np.arange(6) / 6, np.arange(4) / 4), 0 * y[0]
    assert near(drawn["Linear map"].image(range(5), range(3)), model.array("matrix").T)
    for index, side in enumerate(["input", "output"]):
        variances = model.array(side + "_variances")
        assert near(drawn["Principal components"].dots(index)[1], variances / variances.sum())
    assert near(drawn["First output component"].image(*grid), model.array("output_components")[0, 0] + gaps)
    assert near(drawn["90% band, before a sample's factor"].image(*grid), model.array("bands_spread")[0] + gaps)


def test_the_weights_of_nonlinear_models():
    x = noise(20, 8)
    kernel = opl.fit(x, x ** 2, map="kernel", basis="pca", modes=4)
    drawn = model_panels(kernel)
    assert near(drawn["What counts in distances"].bars(), rms(kernel.array("centers"), 0))
    assert near(drawn["Coefficients"].dots()[1], np.sort(np.linalg.norm(kernel.array("coefficients"), axis=1))[::-1])
    network = opl.fit(x, x ** 2, map="mlp", basis="pca", modes=4, depth=2, epochs=1)
    drawn = model_panels(network)
    layers = [network.array(a["name"]) for a in network.settings["arrays"] if a["name"].startswith("weights_")]
    assert near(drawn["Weights of the first layer"].bars(), rms(layers[0], (0, 2)))
    assert near(drawn["Weights by layer"].bars(), [rms(layer) for layer in layers])
    planes = noise(8, 2, 6, 6)
    operator = opl.fit(planes, planes ** 2, layout="ncxy", map="fno", modes=2, depth=2, width=4, epochs=1)
    drawn, spectral = model_panels(operator), operator.array("spectral")
    wavenumbers = abs(np.mgrid[-2:3, -2:3]).max(axis=0).ravel()[12:]
    assert near(drawn["Spectral weights"].dots(1)[1], [2 ** 0.5 * rms(spectral[1, wavenumbers == k]) for k in range(3)])
    assert near(drawn["Weights of the lift"].bars(), rms(operator.array("lift")[:-1], 1))


def test_the_trials_of_a_search():
    x = noise(30, 2)
    model = opl.fit(x, np.sin(x) + 0.1 * noise(30, 2, seed=1), layout="nc", auto=True, effort=1e-4)
    panel, settings = model_panels(model)["Trials of the search"], model.settings
    errors = np.array([candidate["relative_l2"] for candidate in settings["candidates"]])
    *trials, winner = (panel.dots(index) for index in range(len(panel.series)))
    numbers, found = np.hstack(trials)
    assert near(found[numbers.argsort()], errors) and round(winner[0, 0]) == settings["auto"]["winner"]


def test_every_released_model_has_a_picture():
    paths = [path for path in RELEASED.glob("*.npz") if path.stem not in ("data", "predicted", "statistics")]
    first_titles = {next(iter(model_panels(opl.load(path)))) for path in paths}
    assert len(paths) > 25 and {title.split(":")[0] for title in first_titles} == {
        "Gain", "Linear map", "Weights of the first layer"}


def test_arrays_that_no_kind_reads_do_no_harm(tmp_path):
    x = noise(9, 6)
    opl.fit(x, x).save(tmp_path / "m.npz")
    stray = {"matrix": np.full((2, 2), np.nan), "centers": np.ones((0, 2)), "coefficients": np.ones((2, 2), bool),
             "weights_0": np.full((1, 2, 2), np.inf), "spectral": np.ones((1, 1, 1, 1, 1)), "lift": np.ones(3),
             "input_variances": np.zeros(2), "output_components": np.ones((2, 2))}
    np.savez(tmp_path / "stray.npz", **np.load(tmp_path / "m.npz"), **stray)
    assert near(model_panels(opl.load(tmp_path / "stray.npz"))["Gain"].dots()[1], np.ones(3))


def test_a_rollout_with_missing_points_has_gaps():
    u = noise(3, 8, 12)
    u[..., 4:6] = np.nan
    model = opl.fit(u, layout="nsx", basis="pca", modes=3)
    errors, drawn = model.evaluate(u, steps=4), panels_of(evaluation_figure(model, u, steps=4))
    trajectory, window = divmod(errors["worst"][0], 7)
    before, after = drawn["Truth and prediction"].lines()
    expected = np.array([np.arange(12) / 12, u[trajectory, window + 1]])
    assert near(before, expected[:, :4]) and near(after, expected[:, 6:])
    assert near(drawn["Growth in a rollout"].dots()[1], errors["steps"])


def test_a_volume_and_a_mesh_are_images():
    x = noise(7, 5, 4, 3)
    model = opl.fit(x, x ** 2)
    worst, drawn = model.evaluate(x, x ** 2)["worst"][0], panels_of(evaluation_figure(model, x, x ** 2))
    assert near(drawn["Prediction less truth"].image(np.arange(5) / 5, np.arange(4) / 4),
                (model.predict(x) - x ** 2)[worst, :, :, 1])
    nodes, mu = np.mgrid[:9, :5].reshape(2, -1), np.linspace(1, 2, 6)[:, None]
    y = mu ** 2 * nodes[0] - nodes[1]
    model = opl.fit(mu, y, layout="nc", output_layout="np")
    worst, drawn = model.evaluate(mu, y)["worst"][0], panels_of(evaluation_figure(model, mu, y, positions=nodes))
    assert near(drawn["Truth"].image(range(9), range(5)), y[worst].reshape(9, 5))
    assert near(drawn["Input"].bars(), mu[worst])


def test_without_examples_it_shows_the_errors_of_samples_and_channels():
    x = noise(3000, 2)
    y = np.exp(x) + 3
    y[1::2] = 0
    model = opl.fit(x, y, layout="nc", bias=True)
    errors, drawn = model.evaluate(x, y, per_sample=True), panels_of(evaluation_figure(model, x, y, examples=False))
    each = errors["per_sample"]["relative_l2"]
    samples, found = drawn["Error by sample"].dots()
    assert near(found.max(), np.nanmax(each)) and near(samples[found.argmax()], errors["worst"][0])
    assert near(drawn["Error by channel"].bars(), [channel["relative_l2"] for channel in errors["channels"]])
    assert near([drawn["Spread of the errors"].lines(mark)[0][0, 0] for mark in (1, 2)],
                [np.nanmedian(each), np.nanmax(each)])


@pytest.mark.parametrize("shape", [(1, 1), (5, 9), (5, 1, 6)])
@pytest.mark.parametrize("outputs", [np.zeros_like, np.copy, lambda x: 1 + 1e-15 * x, lambda x: 1e-170 * x,
                                     lambda x: 1e140 * x ** 2])
def test_flat_and_extreme_values_get_distinct_ticks(shape, outputs):
    x = noise(*shape)
    model = opl.fit(x, outputs(x), bias=len(x) > 1)
    for panel in [*model_panels(model).values(), *panels_of(evaluation_figure(model, x, outputs(x))).values()]:
        for axis in "xy":
            ticks = [float(tick.text) for tick in panel.group.findall(f"{SVG}text[@class='{axis}']")]
            assert ticks and ticks == sorted(set(ticks))


def test_a_diagnosis_shows_its_budget_and_curves():
    x = view_of(noise(40, 16))
    diagnosis = Handle("diagnosis", "diagnose", x, view_of(np.cumsum(x.keeps_alive, axis=1)), None)
    report, drawn = call_for_json("diagnosis_describe", diagnosis), panels_of(figure_of("diagnosis", diagnosis))
    assert near(drawn["Error budget, with standard errors"].bars(), [report[t] for t in report["standard_errors"]])
    curve = report["curves"]["samples"]
    assert near(drawn["Error against samples"].dots()[1], curve["mse"])
    assert near(drawn["Error against samples"].dots()[0], curve["at"])


def experiment(**curve):
    return json.dumps({"curves": [{"figure": "f", "panel": "p", "x": [1, 10, 100], **curve}]}).encode(), b"f"


def test_an_experiment_has_logarithmic_axes_and_a_table(tmp_path):
    result = experiment(y=[1, 0.1, 1e-4], low=[0.5, 0.05, 1e-5], high=[2, 0.2, 1e-3], runs=3, label="a")
    panel = panels_of(figure_of("experiment", *result))["p"]
    assert near(np.log10(panel.dots()), [[0, 1, 2], [0, -1, -4]])
    assert near(np.log10(panel.lines(tag="polygon")[0][1]), np.log10([0.5, 0.05, 1e-5, 1e-3, 0.2, 2]))
    call("experiment_write_csv", *result, os.fsencode(tmp_path / "f.csv"))
    assert (tmp_path / "f.csv").read_text().splitlines()[2] == '"p","a","","",10,0.1,0.05,0.2,3,,,,'


def test_a_line_ends_at_the_frame():
    figure = figure_of("experiment", *experiment(y=[1, 1e4, 1]))
    figure.description["rows"][0]["panels"][0]["y"]["range"] = [0.1, 100]
    assert near(np.log10(panels_of(figure)["p"].lines()), [[[0, 0.5], [0, 2]], [[1.5, 2], [2, 0]]])


@pytest.mark.parametrize("name, shown", [("<b>&amp;]]>", None), ('"><script>', None), ("$γ_1$ 温度", None),
                                         ("a\x01\nb\uffff", "a??b?")])
def test_names_stay_text(name, shown):
    figure = figure_of("experiment", *experiment(y=[1, 2, 3], panel=name, label=name, x_name=name, y_name=name))
    figure.description["title"] = figure.description["rows"][0]["heading"] = name.replace("\n", "?")
    figure.description["rows"][0]["panels"][0]["series"][0]["names"] = [name]
    root = ElementTree.fromstring(figure.svg())
    assert [node.text for node in root.iter(SVG + "text")].count(shown or name) == 7
    assert not any(len(node) for node in root.iter(SVG + "text"))


def test_a_figure_is_plain_data():
    figure = figure_of("model", opl.fit(noise(5, 4, 4), noise(5, 4, 4))._handle)
    from_json = Figure(json.loads(json.dumps(figure.description)))
    copies = pickle.loads(pickle.dumps(figure)), copy.deepcopy(figure), from_json
    assert {other._repr_svg_() for other in copies} == {figure.svg()}


def test_only_a_png_needs_gnuplot(tmp_path, monkeypatch):
    result = experiment(y=[1, 2, 3])
    monkeypatch.setenv("PATH", str(tmp_path))
    write_figure(tmp_path / "f.SVG", "experiment", *result)
    assert (tmp_path / "f.SVG").read_text() == figure_of("experiment", *result).svg()
    with pytest.raises(opl.UnsupportedError, match="gnuplot"):
        check_figure_path(tmp_path / "f.png")
    (tmp_path / "gnuplot").write_text('#!/bin/sh\necho "$GREETING"\n')
    (tmp_path / "gnuplot").chmod(0o700)
    monkeypatch.setenv("GREETING", "the host's environment")
    write_figure(tmp_path / "f.png", "experiment", *result)
    assert (tmp_path / "f.png").read_text() == "the host's environment\n"


@pytest.mark.skipif(not shutil.which("gnuplot"), reason="no gnuplot")
def test_gnuplot_draws_a_model(tmp_path):
    write_figure(tmp_path / "m.png", "model", opl.fit(noise(5, 4, 4), noise(5, 4, 4))._handle)
    assert (tmp_path / "m.png").read_bytes().startswith(b"\x89PNG")


def test_bad_paths_are_refused_early(tmp_path):
    (tmp_path / "folder.svg").mkdir()
    for name, error, words in [("f.pdf", opl.ArgumentError, ".svg or .png"), ("folder.svg", opl.FileError, "a folder"),
                               ("absent/f.svg", opl.FileError, "cannot write in the folder")]:
        with pytest.raises(error, match=words):
            check_figure_path(tmp_path / name)
