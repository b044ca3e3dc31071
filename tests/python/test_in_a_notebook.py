"""A model, an evaluation and a diagnosis show themselves, and the notebook-style example runs."""
import copy
import json
import pathlib
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import xarray as xr

import oplearn as opl

ROOT = pathlib.Path(__file__).resolve().parents[2]
SVG = "{http://www.w3.org/2000/svg}svg"
RANDOM = np.random.default_rng(7)
X = RANDOM.standard_normal((40, 12))
Y = np.roll(X, 1, axis=1) + 0.01 * RANDOM.standard_normal(X.shape)


def shown(thing):
    """The rows of its tables, by their first cell. It must be well-formed, and have one picture."""
    page = ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")
    assert len(page.findall(SVG)) == 1
    rows = [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]
    return {row[0]: row[1:] for row in rows}


@pytest.mark.parametrize("options", [
    {"modes": 3}, {"basis": "pca", "modes": 3}, {"map": "kernel"}, {"basis": "sine", "map": "mlp", "epochs": 1},
    {"map": "fno", "epochs": 1, "width": 4}, {"layout": "nc"}, {"layout": "np"}])
def test_a_model_shows_its_settings(options):
    model = opl.fit(X, Y, **options)
    rows, settings = shown(model), model.settings
    assert rows["oplearn.Model"] == [f"map {settings['map']}"] and rows["samples"] == ["40"]
    assert rows["layout"] == 2 * [options.get("layout", "nx")]
    assert f"mse {settings['training']['mse']:.4g}" in rows["training"][0]


def test_a_search_shows_what_it_tried_and_a_given_multiplier_shows_too():
    model = opl.fit(X, Y, auto=True, effort=0.01)
    rows = shown(model)
    assert rows[f"{model.settings['map']} (chosen)"][-1] and "coverage 0.9" in rows["error bands"][0]
    assert shown(opl.Model.from_multiplier(np.ones((5, 1, 1))))["modes"] == ["2", "2"]


def test_an_evaluation_and_a_diagnosis_show_their_figures():
    errors = opl.fit(X, Y).evaluate(RANDOM.standard_normal((3, 9, 12)), layout="nsx", steps=7)
    rows = shown(errors)
    assert rows["mse"] == [f"{errors['mse']:.4g}"] and rows["relative_l2 at step 7"] == [f"{errors['steps'][6]:.4g}"]
    report = opl.diagnose(X, Y, modes=2)
    rows = shown(report)
    assert rows["truncation"][0] == f"{report['truncation']:.4g}" and rows["truncation"][-1] == "largest"
    assert shown(opl.diagnose(X, 0 * Y, basis="grid"))["map"][0] == "0"
    assert shown(opl.fit(X, Y).evaluate(X, 0 * Y))["relative_l2"] == ["nan"]


def test_they_are_still_dictionaries():
    for report in opl.fit(X, Y).evaluate(X, Y), opl.diagnose(X, Y):
        assert json.loads(json.dumps(report)) == report and repr(report) == repr(dict(report))
        for twin in copy.deepcopy(report), pickle.loads(pickle.dumps(report)):
            assert twin == report and shown(twin) == shown(report)


def test_names_stay_text():
    names = ["<script>alert(1)</script>", "a & $b$"]
    data = xr.Dataset({name: (("n", "x"), values) for name, values in zip(names, (X, Y))})
    model = opl.fit(data, data)
    assert shown(model)["name"][0] == ",".join(names) and set(names) <= set(shown(model.evaluate(data, data)))


def test_plots_go_to_files(oplearn):
    model, nodes = opl.fit(X, Y, layout="np"), RANDOM.random((12, 2))
    np.save("nodes.npy", nodes)
    with pytest.warns(opl.DataWarning, match="give their positions"):
        model.evaluate(X, Y, plot="numbers.svg")
    for positions in nodes, "nodes.npy", tuple(nodes.T):
        model.evaluate(X, Y, plot="map.svg", positions=positions)
        assert "<image" in pathlib.Path("map.svg").read_text()
    assert "<image" not in pathlib.Path("numbers.svg").read_text()
    opl.diagnose(X, Y, plot="diagnosis.png")
    assert pathlib.Path("diagnosis.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(opl.ArgumentError, match=".svg or .png"):
        opl.diagnose(X, Y, plot="diagnosis.pdf", progress=pytest.fail)


def test_the_example_forecasts_and_draws(oplearn):
    done = subprocess.run([sys.executable, ROOT / "examples/forecast.py"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    first, later, last = map(float, re.findall(r"([\d.]+)% of", done.stdout))
    assert first < 1 and first < later < 10 and later < last
    assert ElementTree.parse("forecast.svg").getroot().tag == SVG
