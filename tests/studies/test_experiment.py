"""oplearn experiment --quick: its files, and the findings that already show at small sizes."""
import csv
import os
import subprocess
import xml.etree.ElementTree

import numpy as np
import pytest
from conftest import Command

FIGURES = ["figure1-statistical", "figure2-truncation", "figure3-discretization", "figure4-statistical-rates",
           "figure5-truncation-rates", "figure6-discretization-rates", "bounds"]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiments") / "new" / "it's \"here\""
    curves = []
    for name in "statistical", "truncation", "discretization", "bounds":
        curves += Command().json("experiment", name, "-o", folder, "--quick", "--threads", 1)["curves"]
    return folder, curves


def select(curves, figure, words=""):
    found = [curve for curve in curves if curve["figure"] == figure and words in curve["panel"]]
    assert found
    return found


@pytest.mark.parametrize("figure", FIGURES)
def test_a_figure_has_its_table_and_a_labelled_plot(results, figure):
    folder, curves = results
    with open(folder / f"{figure}.csv", newline="") as table:
        rows = list(csv.DictReader(table))
    points = [(curve, i) for curve in select(curves, figure) for i in range(len(curve["x"]))]
    assert len(rows) == len(points)
    picture = " ".join(xml.etree.ElementTree.parse(folder / f"{figure}.svg").getroot().itertext())
    for row, (curve, i) in zip(rows, points):
        assert all(row[key] == curve[key] and curve[key] in picture for key in ("panel", "label", "x_name", "y_name"))
        for key in "x", "y", "low", "high":
            assert float(row[key]) == pytest.approx(curve[key][i], rel=1e-8, abs=0)
        assert curve["low"][i] <= curve["y"][i] <= curve["high"][i]
        assert curve["slope"] is None or f"slope {curve['slope']:.2f}" in picture


def test_slopes_are_least_squares_fits_over_their_range(results):
    fitted = [curve for curve in results[1] if curve["slope"] is not None]
    assert len(fitted) >= 48
    for curve in fitted:
        x, y = np.array(curve["x"]), np.array(curve["y"])
        inside = (x >= curve["slope_from"]) & (x <= curve["slope_to"])
        assert curve["slope"] == pytest.approx(np.polyfit(np.log(x[inside]), np.log(y[inside]), 1)[0], abs=1e-9)


def test_the_test_error_reaches_the_noise_floor(results):
    for fields in "periodic", "cosine":
        test, floor = select(results[1], "figure1-statistical", fields)
        assert test["y"][-1] <= 6e-4 and test["y"][-1] == pytest.approx(floor["y"][-1], rel=0.05)


def test_excess_risk_falls_as_one_over_n(results):
    assert [c["slope"] for c in select(results[1], FIGURES[3], "excess")] == pytest.approx([-1] * 8, abs=0.4)


@pytest.mark.parametrize("figure", FIGURES[4:6])
def test_only_periodic_fields_converge_faster_when_smoother(results, figure):
    periodic, cosine = [select(results[1], figure, f"{fields} fields: excess") for fields in ("periodic", "cosine")]
    assert [curve["slope"] for curve in cosine] == pytest.approx([-1.1] * 4, abs=0.4)
    if figure == FIGURES[5]:
        assert [curve["slope"] for curve in periodic] == pytest.approx([-1, -2, -3, -4], abs=0.4)
        return
    # The short range of K is far from the limit, so compare with the exact sum of the variances past K.
    modes = abs(np.mgrid[-31:32, -31:32])
    for curve, gamma in zip(periodic, (1.5, 2, 2.5, 3)):
        variances = (4 * np.pi**2 * (modes**2).sum(axis=0) + 1) ** -gamma
        tails = [variances[modes.max(axis=0) > K].sum() for K in (4, 8, 16)]
        assert curve["slope"] == pytest.approx(np.polyfit(np.log([4, 8, 16]), np.log(tails), 1)[0], abs=0.3)


def test_measured_risk_lies_between_the_theorems(results):
    curves = select(results[1], "bounds")
    for measured, upper, lower in zip(curves[0::3], curves[1::3], curves[2::3]):
        assert np.all(np.array(lower["y"]) <= measured["y"]) and np.all(np.array(measured["y"]) <= upper["y"])


def test_without_gnuplot_the_tables_are_still_written(oplearn, tmp_path, results):
    done = oplearn.run("experiment", "statistical", "-o", "out", "--quick", "--threads", 2,
                       env={**os.environ, "PATH": str(tmp_path), "OMP_WAIT_POLICY": "passive"})
    assert done.stderr.count("gnuplot is not on the PATH") == 1 and "slope" in done.stdout
    assert sorted(os.listdir("out")) == [FIGURES[0] + ".csv", FIGURES[3] + ".csv"]
    # Nor do they depend on the threads.
    assert all((tmp_path / "out" / name).read_bytes() == (results[0] / name).read_bytes() for name in os.listdir("out"))


def test_all_starts_with_the_first_and_stops_cleanly_on_ctrl_c(oplearn):
    line = [oplearn.path, "experiment", "all", "-o", "out", "--quick", "--format", "png", "--threads", "1"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as running:
        next(text for text in running.stdout if FIGURES[1] in text)
        running.send_signal(2)
        running.communicate()
    assert running.returncode == 130
    assert open(f"out/{FIGURES[3]}.png", "rb").read(4) == b"\x89PNG"
    assert not [name for name in os.listdir("out") if name.startswith(".")]


def test_bad_usage_is_refused_before_any_work(oplearn, tmp_path):
    assert "discretization" in oplearn.error("experiment", "figure9", "-o", "out", code=2)
    (tmp_path / "file").write_text("kept")
    assert "file" in oplearn.error("experiment", "all", "-o", "file")
    assert os.listdir(tmp_path) == ["file"]
