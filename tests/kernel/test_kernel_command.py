"""The kernel map's files, messages and check, and its errors on the public data."""
import json

import numpy as np
import pytest
from kernel_problems import fields, local_rule

X = fields(60, [8])
Y = local_rule(X) + 0.01 * fields(60, [8], seed=1)
DATA = "d.npz:x", "d.npz:y"


@pytest.fixture(autouse=True)
def files(oplearn):
    np.savez("d.npz", x=X, y=Y)


def rewrite(path, change):
    arrays = dict(np.load(path))
    settings = json.loads(arrays["settings"].tobytes())
    change(arrays, settings)
    arrays["settings"] = np.array(json.dumps(settings).encode())
    np.savez("changed.npz", **arrays)


def scaled(name, index, factor):
    def change(arrays, settings):
        arrays[name][index] *= factor
    return change


@pytest.mark.parametrize("options", ["", "--augment shift", "--inducing 20", "--inducing 20 --augment shift"])
@pytest.mark.parametrize("change, part", [
    (scaled("coefficients", (7, 3), 1.0001), "the kernel's solve"), (scaled("centers", (5, 4), 1.0001), "the kernel's"),
    (scaled("bias", 4, 1.001), "the kernel's constant term"),
    (lambda arrays, settings: settings.update(ridge=1.01 * settings["ridge"]), "the kernel's solve"),
])
def test_check_finds_a_solve_that_is_slightly_wrong(oplearn, options, change, part):
    oplearn("fit", *DATA, "--map", "kernel", "--ridge", "0.01", "-o", "m.npz", *options.split())
    assert oplearn.json("check", "m.npz", *DATA)["passed"]
    rewrite("m.npz", change)
    report = json.loads(oplearn.run("check", "changed.npz", *DATA, "--json", code=1).stdout)
    assert any(line.startswith(part) for line in report["differs"])


def test_check_counts_the_centres(oplearn):
    oplearn("fit", *DATA, "--map", "kernel", "--inducing", "20", "-o", "m.npz")
    rewrite("m.npz", lambda arrays, settings: settings["kernel"].update(uses_inducing_points=False))
    assert "20 centres, and the data 60 rows" in oplearn.run("check", "changed.npz", *DATA, code=1).stdout


@pytest.mark.parametrize("key, value", [("kernel", "auto"), ("kernel", 3), ("centers", 61), ("centers", 0),
                                        ("shifts", [3]), ("shifts", [0]), ("shifts", [8, 8]), ("shifts", None)])
def test_damaged_settings_are_refused(oplearn, key, value):
    oplearn("fit", *DATA, "--map", "kernel", "--augment", "shift", "-o", "m.npz")
    rewrite("m.npz", lambda arrays, settings: settings["kernel"].update({key: value}))
    message = oplearn.error("eval", "changed.npz", *DATA)
    assert ("the centers" if value == 61 else "the kernel in its settings") in message


@pytest.mark.parametrize("options, words, code", [
    ("--length-scale 2", "--map kernel", 2), ("--map linear --inducing 5", "--map kernel", 2),
    ("--map kernel --epochs 5", "--epochs", 2), ("--map kernel --norm 9", "--norm", 2),
    ("--map kernel --kernel linear --length-scale 2", "no length scale", 2),
    ("--map kernel --basis grid --norm 2", "--norm", 2),
    ("--map kernel --kernel gaussian --length-scale 1000 --ridge 1e-20", "larger --ridge", 1),
])
def test_refusals_name_the_way_out(oplearn, options, words, code):
    assert words in oplearn.error("fit", *DATA, "-o", "m.npz", *options.split(), code=code)


def test_one_sample_is_too_few(oplearn):
    assert "one sample" in oplearn.error("fit", "d.npz:x[:1]", "d.npz:y[:1]", "--map", "kernel", "-o", "m.npz")


def test_fit_prints_the_held_out_error(oplearn):
    printed = oplearn("fit", *DATA, "--map", "kernel", "-o", "m.npz")
    assert f"relative_l2 {oplearn.json('info', 'm.npz')['training']['held_out']['relative_l2']:.3g}, on 60" in printed


BURGERS = [f"burgers/burgers_{part}_16.npz:{array}" for part in ("train", "test") for array in ("x", "y[:,-1]")]


@pytest.mark.parametrize("names, options, most", [
    (BURGERS, "", 0.0013), (BURGERS, "--augment shift", 0.0002),
    ([f"green/cubic_helmholtz.mat:{name}" for name in ("F[:,:80]", "U[:,:80]", "F[:,80:]", "U[:,80:]")],
     "--layout xn --points closed", 0.015),
    ([f"holed/holed_poisson.pt:{name}" for name in ("mu[::2]", "u[:,::2]", "mu[1::2]", "u[:,1::2]")],
     "--layout nc --output-layout pn", 0.0001),
])
def test_public_data(oplearn, data, names, options, most):
    paths = [data / name for name in names]
    oplearn("fit", *paths[:2], "--map", "kernel", "-o", "m.npz", *options.split())
    assert oplearn.json("eval", "m.npz", *paths[2:])["relative_l2"] <= most
    assert oplearn.json("check", "m.npz", *paths[:2])["passed"]
