"""Rows of numbers and meshes, as inputs and outputs of the coded models."""
import json
import pathlib
import shutil

import numpy as np
import pytest

import oplearn as opl

RANDOM = np.random.default_rng(11)
MU = RANDOM.uniform(-1, 2, (40, 2))
MESH = 3 + np.column_stack([MU, np.sin(MU), MU[:, 0] * MU[:, 1]]) @ RANDOM.standard_normal((5, 30))
FIELDS = RANDOM.standard_normal((40, 8))
NETWORK = {"width": 8, "epochs": 5, "threads": 1}
TO_MESH = {"layout": "nc", "output_layout": "np"}


def affine_fit(x, y):
    """The least-squares prediction from the first 30 samples for the rest."""
    rows = np.column_stack([np.ones(len(x)), x.reshape(len(x), -1)])
    matrix = np.linalg.lstsq(rows[:30], y[:30].reshape(30, -1), rcond=None)[0]
    return (rows[30:] @ matrix).reshape(y[30:].shape)


def waves(points):
    at = 2 * np.pi * np.arange(points) / points
    return 1 + MU[:, :1] * np.sin(at) + MU[:, 1:] * np.cos(2 * at)


@pytest.fixture
def files(oplearn):
    np.savez("d.npz", mu=MU, mesh=MESH, fields=FIELDS, waves=waves(16), total=FIELDS.sum(1), at=np.arange(16.) ** 2,
             three=FIELDS[:, :3])
    oplearn("fit", "d.npz:mu", "d.npz:mesh", "--layout", "nc", "--output-layout", "np", "-o", "m.npz")


@pytest.mark.parametrize("backend", ["fast", "ref"])
@pytest.mark.parametrize("x, y, layout, output_layout", [
    (MU, MESH, "nc", "np"), (MU[:, 0], MESH, "n", "np"), (MU, MESH[:, :3], "nc", None), (MU, MESH[:, 0], "nc", None),
    (MU, MESH.reshape(40, 5, 6), "nc", None), (MU, MESH.reshape(40, 3, 10), "nc", "ncp"), (MU, MESH, "nc", "nx"),
    (FIELDS, MESH[:, 0], "nx", "n"), (FIELDS, MESH, "np", None), (FIELDS.reshape(40, 4, 2), MESH, "npc", "nc"),
    (FIELDS.reshape(40, 2, 4), MESH, "nxy", "np"), (FIELDS, MESH, "np", "nx"),
])
def test_the_default_is_least_squares(x, y, layout, output_layout, backend):
    bias = None if layout in ("n", "nc") else True
    model = opl.fit(x[:30], y[:30], layout=layout, output_layout=output_layout, bias=bias, backend=backend)
    predicted = model.predict(x[30:], backend=backend)
    assert model.settings["map"] == "linear" and predicted.shape == y[30:].shape
    np.testing.assert_allclose(predicted, affine_fit(x, y), atol=1e-10)
    assert model.evaluate(x[30:], y[30:])["mse"] == pytest.approx(np.mean((predicted - y[30:]) ** 2))
    assert model.check(x[:30], y[:30])["passed"]


def test_axes_may_come_in_any_order():
    expected = affine_fit(MU, MESH)
    model = opl.fit(MU[:30].T, MESH[:30].T, layout="cn", output_layout="pn")
    np.testing.assert_allclose(model.predict(MU[30:].T), expected.T, atol=1e-10)
    model = opl.fit(MU[:30].reshape(5, 6, 2), MESH[:30].reshape(5, 6, 30), layout="nnc", output_layout="nnp")
    np.testing.assert_allclose(model.predict(MU[30:]), expected, atol=1e-10)
    np.testing.assert_allclose(model.predict(MU[30], layout="c"), expected[0], atol=1e-10)


@pytest.mark.parametrize("scale, offset", [([1e-9, 1e7], 0), (1, [300, -1e4]), ([1e-200, 1e200], [3e-199, 0])])
@pytest.mark.parametrize("options", [
    {}, {"ridge": 0.1}, {"basis": "pca", "output_basis": "pca", "modes": 1, "uncentered": True},
    {"map": "mlp", **NETWORK}, {"map": "multi-index", "basis": "pca", **NETWORK},
])
def test_the_inputs_units_do_not_matter(options, scale, offset):
    other = MU * scale + offset
    model = opl.fit(other, MESH, **TO_MESH, **options)
    np.testing.assert_allclose(model.predict(other), opl.fit(MU, MESH, **TO_MESH, **options).predict(MU),
                               atol=1e-4 if "map" in options else 1e-9)
    assert model.check(other, MESH)["passed"]


def test_a_network_learns_what_the_linear_map_cannot():
    mu = RANDOM.uniform(-1, 1, (300, 2))
    y = 2 + np.column_stack([mu ** 2, mu[:, 0] * mu[:, 1]]) @ RANDOM.standard_normal((3, 20))
    errors = [opl.fit(mu[:250], y[:250], **TO_MESH, **options).evaluate(mu[250:], y[250:])["relative_l2"]
              for options in ({}, {"map": "mlp", "width": 32, "epochs": 100, "threads": 1})]
    assert errors[1] < errors[0] / 5


def test_a_constant_column_is_ignored_with_a_warning(oplearn, files):
    np.save("c.npy", np.column_stack([MU, np.full(40, 7.0)]))
    done = oplearn.run("fit", "c.npy", "d.npz:mesh", "--layout", "nc", "--output-layout", "np", "-o", "c.npz")
    assert "column 2 (counting from 0) of c.npy is 7 in every training sample" in done.stderr
    model = opl.load("c.npz")
    np.testing.assert_allclose(model.predict(MU[:, [0, 1, 0]]), opl.load("m.npz").predict(MU), atol=1e-10)
    assert model.check(np.load("c.npy"), MESH)["passed"]


def test_a_pca_for_both_sides_keeps_every_parameter():
    model = opl.fit(MU[:30], MESH[:30], **TO_MESH, basis="pca", modes=3)
    assert [model.settings[side]["basis"] for side in ("input", "output")] == [["grid"], ["pca"]]
    mean = MESH[:30].mean(0)
    leading = np.linalg.svd(MESH[:30] - mean)[2][:3]
    np.testing.assert_allclose(model.predict(MU[30:]), mean + (affine_fit(MU, MESH) - mean) @ leading.T @ leading,
                               atol=1e-10)
    both = opl.fit(MU[:30], MESH[:30], **TO_MESH, basis="pca", output_basis="pca", modes=3)
    assert [both.settings[side]["modes"] for side in ("input", "output")] == [2, 3]


def test_the_mean_that_pca_takes_from_one_side_comes_back():
    model = opl.fit(FIELDS[:30] + 5, MESH[:30, 0], output_layout="n", basis="pca")
    np.testing.assert_allclose(model.predict(FIELDS[30:] + 5), affine_fit(FIELDS, MESH[:, 0]), atol=1e-10)


@pytest.mark.parametrize("options", [{}, {"modes": 2}, {"basis": "fourier"}, {"train_grid": 8}])
def test_the_other_side_still_takes_any_grid(options):
    model = opl.fit(MU, waves(16), layout="nc", output_layout="nx", **options)
    np.testing.assert_allclose(model.predict(MU, grid=50), waves(50), atol=1e-10)
    assert model.evaluate(MU, waves(12))["mse"] < 1e-20 and model.check(MU, waves(16))["passed"]
    model = opl.fit(waves(16), MU[:, 0], output_layout="n", **options)
    np.testing.assert_allclose(model.predict(waves(50)), MU[:, 0], atol=1e-10)
    assert model.check(waves(16), MU[:, 0])["passed"]


def test_points_and_coordinates_reach_the_side_that_has_a_grid():
    def parabolas(at):
        return MU[:, :1] * at + MU[:, 1:] * at ** 2

    at, other = np.linspace(0, 1, 9) ** 2, np.linspace(0, 1, 9) ** 0.5
    model = opl.fit(MU, parabolas(np.linspace(0, 1, 9)), layout="nc", output_layout="nx", points="closed")
    np.testing.assert_allclose(model.predict(MU, grid=4), parabolas(np.linspace(0, 1, 4)), atol=1e-10)
    np.testing.assert_allclose(model.predict(MU, grid=4, points="periodic"), parabolas(np.arange(4) / 4), atol=1e-10)
    model = opl.fit(MU, parabolas(at), layout="nc", output_layout="nx", points="closed", coordinates=5 * at)
    np.testing.assert_allclose(model.predict(MU), parabolas(at), atol=1e-10)
    np.testing.assert_allclose(model.predict(MU, coordinates=5 * other), parabolas(other), atol=1e-10)
    for layout, y in ("n", MU[:, 0]), ("np", MU):
        model = opl.fit(parabolas(at), y, output_layout=layout, points="closed", coordinates=at, basis="legendre",
                        modes=2)
        np.testing.assert_allclose(model.predict(parabolas(other), coordinates=other), y, atol=1e-9)


def test_numbers_out_are_invariant_under_a_symmetry():
    model = opl.fit(FIELDS[:2], FIELDS[:2].sum(1), output_layout="n", augment="shift")
    np.testing.assert_allclose(model.predict(FIELDS), FIELDS.sum(1), atol=1e-10)
    assert model.check(FIELDS[:2], FIELDS[:2].sum(1))["passed"]


@pytest.mark.parametrize("history", [1, 2])
@pytest.mark.parametrize("layout, state", [("nsc", (3,)), ("nsp", (3,)), ("ns", ()), ("nscp", (2, 3))])
def test_rollouts(layout, state, history):
    size = int(np.prod(state))
    matrix = RANDOM.standard_normal((history * size, size)) / 3
    states = list(RANDOM.standard_normal((history, 9, size)))
    for _ in range(6):
        states.append(np.hstack(states[-history:]) @ matrix + 1)
    runs = np.stack(states, axis=1).reshape(9, -1, *state)
    model = opl.fit(runs[:7], layout=layout, history=history, bias=True)
    np.testing.assert_allclose(model.predict(runs[7:, :history], steps=6), runs[7:, history:], atol=1e-9)
    alone = model.predict(runs[8, :history], layout=layout[1:], steps=6)
    np.testing.assert_allclose(alone, runs[8, history:], atol=1e-9)
    assert max(model.evaluate(runs[7:], steps=6)["steps"]) < 1e-9


def test_a_rollout_needs_the_same_points_on_both_sides():
    for layouts in ("np", "nx"), ("nc", "np"):
        with pytest.raises(opl.DataError, match="not on the same points"):
            opl.fit(FIELDS, FIELDS, layout=layouts[0], output_layout=layouts[1]).predict(FIELDS, steps=2)


def test_another_count_is_an_error(oplearn, files):
    for name, *rest in ["predict", "-o", "y.npy"], ["eval", "d.npz:mesh"], ["check", "d.npz:mesh"]:
        message = oplearn.error(name, "m.npz", "d.npz:three", *rest)
        assert "has 3 numbers a sample, but the model's inputs have 2 numbers" in message
    for name in "eval", "check":
        assert "never interpolated" in oplearn.error(name, "m.npz", "d.npz:mu", "d.npz:mesh[:, ::2]")
    on_mesh, on_grid = opl.fit(MESH, MESH, layout="np"), opl.fit(MESH, MESH)
    for model, x, layout, words in [(on_mesh, MESH[:, :15], None, "a mesh of 15 points .* a mesh of 30"),
                                    (on_mesh, MESH, "nx", "a grid of 30"), (on_grid, MESH, "np", "a mesh of 30")]:
        for steps in None, 2:
            with pytest.raises(opl.DataError, match=words):
                model.predict(x, layout=layout, steps=steps)
    with pytest.raises(opl.DataError, match="cannot hold the model's outputs"):
        on_mesh.predict(MESH, output_layout="nx")


@pytest.mark.parametrize("arrays, layouts, flags, words", [
    ("mu mesh", "nc np", "--train-grid 15", "--train-grid is for space axes, but d.npz:mesh is on a mesh"),
    ("mu mesh", "nc np", "--points closed", "--points is for space axes, but d.npz:mu has no space axis"),
    ("mu waves", "nc nx", "--points closed --output-points closed", "--points is for space axes"),
    ("waves mu", "nx nc", "--output-points closed", "--output-points is for space axes"),
    ("waves waves", "np np", "--coordinates d.npz:at", "--coordinates is for space axes"),
    ("waves waves", "nx np", "--output-coordinates d.npz:at", "--output-coordinates is for space axes"),
    ("mu waves", "nc nx", "--augment shift", "each input has no space axis"),
    ("waves waves", "nx np", "--augment flip", "each output is on a mesh"),
    ("mu mesh", "nc np", "--basis sine", "the sine basis is for space axes, but d.npz:mu"),
    ("mu waves", "nc nx", "--basis sine --output-basis sine", "give --basis grid or pca"),
    ("waves mesh", "nx np", "--output-basis fourier", "give --output-basis grid or pca"),
    ("mu mesh", "nc np", "--modes 2", "--modes does nothing"),
    ("waves total", "nx n", "--output-modes 1", "--output-modes does nothing"),
    ("mu mesh", "nc npx", "", "both p and a space axis"),
])
def test_options_that_serve_neither_side_are_refused(oplearn, files, arrays, layouts, flags, words):
    layout, output_layout = layouts.split()
    line = [*(f"d.npz:{name}" for name in arrays.split()), "--layout", layout, "--output-layout", output_layout]
    for command in ["fit", "-o", "n.npz"], ["diagnose"]:
        assert words in oplearn.error(*command, *line, *flags.split(), code=2)


@pytest.mark.parametrize("flags", [["--grid", 30], ["--points", "closed"], ["--output-coordinates", "d.npz:at"]])
def test_predictions_without_a_grid_take_no_option_about_one(oplearn, files, flags):
    message = oplearn.error("predict", "m.npz", "d.npz:mu", *flags, "-o", "y.npy", code=2)
    assert f"{flags[0]} is for space axes" in message


@pytest.mark.parametrize("flags", [["--map", "diagonal"], ["--map", "diagonal", "--basis", "sine"], ["--map", "fno"],
                                   ["--partial"]])
@pytest.mark.parametrize("layout", ["nc", "np"])
def test_other_models_list_those_that_can(oplearn, files, flags, layout):
    message = oplearn.error("fit", "d.npz:fields", "d.npz:fields", "--layout", layout, *flags, "-o", "n.npz")
    assert f"d.npz:fields, read as '{layout}'" in message and "use --map linear, mlp" in message
    assert "multi-index" in message and "fno" not in message.split("use --map")[1]
    assert "needs a grid" in oplearn.error("bound", "d.npz:fields", "d.npz:fields", "--layout", layout)


def test_tables_read_as_fields_get_a_hint(oplearn, files):
    assert "n is a number for each sample" in oplearn.error("fit", "d.npz:fields", "d.npz:total", "-o", "n.npz")
    assert "give --layout nc" in oplearn.run("fit", "d.npz:mu", "d.npz:mesh", "-o", "n.npz").stderr
    assert "give --output-layout nc" in oplearn.run("fit", "d.npz:waves", "d.npz:mu", "-o", "n.npz").stderr
    assert "layout" not in oplearn.run("fit", "d.npz:mu", "d.npz:mesh", "--layout", "nx", "-o", "n.npz").stderr
    np.save("last.npy", MESH.T)
    assert "--layout nc --output-layout xn" in oplearn.error("fit", "d.npz:mu", "last.npy", "-o", "n.npz")


def test_python_gives_the_hint_as_a_warning():
    with pytest.warns(UserWarning, match="if it is a table of numbers, give layout nc"):
        opl.fit(MU, MESH)


def test_text_files(oplearn):
    sweep = np.column_stack([100 * np.arange(1, 41), MU[:, 1]])
    np.savetxt("x.csv", sweep, delimiter=",", header="reynolds,angle", comments="")
    np.savetxt("y.csv", sweep @ [0.01, 1] + 2, header="drag", comments="")
    oplearn("fit", "x.csv", "y.csv", "--layout", "nc", "--output-layout", "n", "-o", "m.npz")
    oplearn("predict", "m.npz", "x.csv", "-o", "z.csv")
    np.testing.assert_allclose(np.loadtxt("z.csv"), sweep @ [0.01, 1] + 2, atol=1e-10)
    assert oplearn.json("eval", "m.npz", "x.csv", "z.csv")["mse"] == 0
    assert opl.load("m.npz").predict(sweep).shape == (40,)


@pytest.mark.parametrize("y, layout, dimensions", [
    (MESH[:, 0], "n", ("sample",)), (MESH[:, :3], "nc", ("sample", "channel")), (MESH.T, "pn", ("point", "sample")),
])
def test_predictions_have_no_false_axis(oplearn, files, y, layout, dimensions):
    xr = pytest.importorskip("xarray")
    model = opl.fit(MU, y, layout="nc", output_layout=layout)
    model.save("m.npz")
    for name in "y.npy", "y.csv", "y.nc":
        oplearn("predict", "m.npz", "d.npz:mu", "-o", name)
    written = xr.load_dataset("y.nc")
    assert written.y.dims == dimensions and not written.coords
    for values in np.load("y.npy"), np.loadtxt("y.csv", delimiter=","), written.y:
        assert values.shape == y.shape
        np.testing.assert_array_equal(values, model.predict(MU))


def test_one_sample_can_give_one_number(oplearn, files):
    xr = pytest.importorskip("xarray")
    model = opl.fit(FIELDS, FIELDS.sum(1), output_layout="n")
    model.save("m.npz")
    for name in "y.npy", "y.csv", "y.nc":
        assert oplearn("predict", "m.npz", "d.npz:fields[3]", "--layout", "x", "-o", name) == f"{name}: float64 ()\n"
    for value in model.predict(FIELDS[3], layout="x"), np.load("y.npy"), np.loadtxt("y.csv"), xr.load_dataset("y.nc").y:
        assert value.shape == () and float(value) == pytest.approx(FIELDS[3].sum())


def test_labels_of_columns_and_points_are_kept(oplearn):
    xr = pytest.importorskip("xarray")
    nodes = RANDOM.permutation(100)[:30]
    xr.Dataset({"a": ("run", MU[:, 0]), "b": ("run", MU[:, 1]), "u": (("run", "node"), MESH, {"units": "m"})},
               {"node": nodes}).to_netcdf("d.nc")
    assert not oplearn.run("fit", "d.nc:a,b", "d.nc:u", "--layout", "nc", "--output-layout", "np", "--map", "linear",
                           "-o", "m.npz").stderr
    oplearn("predict", "m.npz", "d.nc:a,b", "-o", "u.nc")
    written = xr.load_dataset("u.nc").u
    assert written.dims == ("run", "node") and written.units == "m" and list(written.node) == list(nodes)
    assert "name them in that order" in oplearn.error("predict", "m.npz", "d.nc:b,a", "-o", "u.nc")
    oplearn("fit", "d.nc:u", "d.nc:a,b", "--layout", "np", "--output-layout", "nc", "--bias", "-o", "m.npz")
    oplearn("predict", "m.npz", "d.nc:u", "-o", "mu.nc")
    np.testing.assert_allclose(xr.load_dataset("mu.nc").b, MU[:, 1], atol=1e-9)


def test_info_and_the_file(oplearn, files):
    summary = oplearn("info", "m.npz")
    assert "2 numbers, layout nc; grid basis" in summary and "30 mesh points, 1 channel, layout np" in summary
    stored = np.load("m.npz")
    assert stored["format_version"] == 2
    np.testing.assert_allclose([stored["parameter_means"], stored["parameter_deviations"]], [MU.mean(0), MU.std(0)])
    codes = (MU - MU.mean(0)) / MU.std(0) @ stored["matrix"].T + stored["bias"]
    np.testing.assert_allclose(opl.load("m.npz").predict(MU), codes * np.sqrt(30), atol=1e-12)


@pytest.mark.parametrize("y, layout, flags", [("mesh", "np", ["--basis", "pca", "--modes", 1]), ("total", "n", []),
                                              ("three", "nc", [])])
def test_diagnose(oplearn, files, y, layout, flags):
    plot = ["--plot", "d.svg"] if shutil.which("gnuplot") else []
    line = ["--layout", "nc", "--output-layout", layout, *flags]
    report = oplearn.json("diagnose", "d.npz:mu", f"d.npz:{y}", *line, *plot)
    oplearn("fit", "d.npz:mu[:32]", f"d.npz:{y}[:32]", *line, "-o", "n.npz")
    errors = oplearn.json("eval", "n.npz", "d.npz:mu[32:]", f"d.npz:{y}[32:]")
    assert report["expected_mse"] == pytest.approx(errors["mse"])
    assert report["dominant"] == ("output_projection" if flags else "map")
    assert "fno" not in report["advice"] and "--bias" not in report["advice"]
    assert not plot or "no error" in pathlib.Path("d.svg").read_text()


def test_diagnose_warns_of_a_column_that_hides_another():
    for unit, codes in (1, []), (1e-3, ["unequal_channels"]):
        warnings = opl.diagnose(MU, MESH[:, :2] * [1, unit], layout="nc")["warnings"]
        assert [warning["code"] for warning in warnings if warning["code"] != "few_samples"] == codes


def test_scikit_learn():
    selection = pytest.importorskip("sklearn.model_selection")
    search = selection.GridSearchCV(opl.OperatorRegressor(layout="nc"), {"ridge": [0, 1]}, cv=3)
    search.fit(MU, MU @ [1, 2] + 9)
    assert search.best_params_ == {"ridge": 0}
    np.testing.assert_allclose(search.predict([[1, 1], [0, 2]]), [12, 13])


def rewritten(path, arrays=None, **sides):
    stored = {**np.load(path), **(arrays or {})}
    settings = json.loads(stored["settings"].item())
    del settings["witnesses"]
    for side, changes in sides.items():
        settings[side].update(changes)
    stored["settings"] = np.array(json.dumps(settings).encode())
    np.savez("changed.npz", **{name: array for name, array in stored.items() if array is not None})
    return "changed.npz"


@pytest.mark.parametrize("changes", [
    {"arrays": {"parameter_means": None}}, {"arrays": {"parameter_deviations": np.ones(3)}},
    {"arrays": {"parameter_deviations": np.array([1., -1])}}, {"arrays": {"parameter_means": np.array([1, np.nan])}},
    {"input": {"basis": ["fourier"]}}, {"input": {"basis": []}}, {"input": {"grid": [1]}}, {"input": {"parameters": 1}},
    {"output": {"basis": ["cosine"], "modes": [29]}}, {"output": {"layout": "nx"}}, {"output": {"grid": None}},
    {"output": {"points": ["closed"]}},
    {"output": {"coordinates": [1]}, "arrays": {"output_coordinates_1": np.linspace(0, 1, 30)}},
])
def test_a_damaged_file_is_refused(oplearn, files, changes):
    assert "changed.npz is damaged" in oplearn.error("info", rewritten("m.npz", **changes))


def test_a_multiplier_is_never_on_a_mesh(oplearn):
    opl.fit(FIELDS, FIELDS).save("m.npz")
    assert "does not suit its kind" in oplearn.error("info", rewritten("m.npz", input={"layout": "np", "points": []}))
    with pytest.raises(opl.ArgumentError, match="does not suit the multiplier"):
        opl.Model.from_multiplier(np.ones((3, 1, 1)), layout="np")


@pytest.mark.parametrize("name, factor", [("parameter_means", 1 + 1e-8), ("parameter_deviations", 1 + 1e-8),
                                          ("parameter_deviations", 0)])
def test_check_holds_the_units_to_the_data(oplearn, files, name, factor):
    model = opl.load(rewritten("m.npz", {name: np.load("m.npz")[name] * [1, factor]}))
    assert any("means and deviations of 2 parameters" in line for line in model.check(MU, MESH)["differs"])
