"""What the kernel map chooses by itself, on any data and in any units."""
import numpy as np
import pytest
from kernel_problems import arrays_of, error, fields, local_rule, parameters, surface

import oplearn as opl

TO_MESH = {"map": "kernel", "layout": "nc", "output_layout": "np"}
MU, NEW = parameters(60), parameters(200, seed=1)


def test_the_held_out_error_foretells_the_test_error():
    x, new = fields(150, [8]), fields(300, [8], seed=1)
    model = opl.fit(x, local_rule(x), map="kernel")
    tested = error(model.predict(new), local_rule(new))
    assert tested < error(opl.fit(x, local_rule(x), map="linear", basis="grid", bias=True).predict(new),
                          local_rule(new)) / 5
    assert tested == pytest.approx(model.settings["training"]["held_out"]["relative_l2"], rel=0.4)


def test_noise_gets_a_ridge():
    noisy = surface(MU) + 0.1 * np.random.default_rng(2).standard_normal((60, 30))
    assert error(opl.fit(MU, noisy, **TO_MESH).predict(NEW), surface(NEW)) < error(noisy, surface(MU)) / 2


def test_a_parameter_that_does_nothing_is_scaled_away():
    mu, new = parameters(60, 4), parameters(200, 4, seed=1)
    model = opl.fit(mu, surface(mu), **TO_MESH)
    relevances = model.settings["kernel"]["relevances"]
    assert max(relevances[2:]) < min(relevances[:2]) / 8
    assert error(model.predict(new), surface(new)) < 1e-4


@pytest.mark.parametrize("inducing", [None, 80])
def test_repeated_samples_do_not_flatter_the_fit(inducing):
    mu = np.tile(MU, (2, 1))
    once, twice = opl.fit(MU, surface(MU), **TO_MESH), opl.fit(mu, surface(mu), inducing=inducing, **TO_MESH)
    tested = error(twice.predict(NEW), surface(NEW))
    assert twice.settings["training"]["held_out"]["relative_l2"] > tested / 5
    assert inducing or tested < 3 * error(once.predict(NEW), surface(NEW))


def test_fields_that_are_swept_over_a_parameter_stay_together():
    def rule(x, nu):
        return local_rule(x) + nu * x ** 2
    x, nu = np.repeat(fields(25, [8]), 4, axis=0), np.tile([0.1, 0.2, 0.3, 0.4], 25)[:, None]
    new, new_nu = fields(100, [8], seed=1), 0.1 + 0.3 * parameters(100, 1)
    model = opl.fit(x, rule(x, nu), parameters=nu, map="kernel")
    held_out = model.settings["training"]["held_out"]
    assert (held_out["sharing"], held_out["groups"]) == ("input", 25)
    assert held_out["relative_l2"] == pytest.approx(error(model.predict(new, parameters=new_nu), rule(new, new_nu)),
                                                    rel=0.5)


def test_a_few_unrelated_cases_do_not_spoil_the_fit_within_each():
    def rule(mu):
        return surface(mu) * np.array([1, -2, 0.5])[mu[:, 2].astype(int), None]
    mu, new = (np.column_stack([parameters(count, seed=count), np.arange(count) % 3]) for count in (150, 90))
    assert error(opl.fit(mu, rule(mu), **TO_MESH).predict(new), rule(new)) < 1e-3


def test_uneven_points_lose_nothing():
    x, new, at = fields(60, [20]), fields(10, [20], seed=1), [np.geomspace(1e-3, 1, 20)]
    assert error(opl.fit(x, 2 * x, map="kernel", coordinates=at).predict(new), 2 * new) < 1e-9


@pytest.mark.parametrize("backend", ["fast", "ref"])
def test_inducing_points_with_an_offset_pass_the_check(backend):
    x = fields(300, [32])
    model = opl.fit(x + 1e5, np.tanh(x), map="kernel", kernel="matern", inducing=8, backend=backend)
    assert model.check(x + 1e5, np.tanh(x))["passed"]


def test_parameters_in_any_units_give_the_same_model():
    def converted(mu):
        return mu * [1e-9, -3e7] + [5e-9, 1e8]
    model, other = (opl.fit(mu, surface(MU), **TO_MESH) for mu in (MU, converted(MU)))
    assert model.settings["kernel"] == other.settings["kernel"]
    np.testing.assert_allclose(other.predict(converted(NEW)), model.predict(NEW), rtol=1e-6)


def test_channels_and_parameters_beside_a_field_in_any_units():
    def problem(count, seed):
        a, b, mu = fields(count, [5], seed), fields(count, [5], seed + 1), parameters(count, 1, seed)
        return np.stack([a, b], axis=1), np.stack([np.sin(a / 2) * (1 + mu), a * b / 4 + b], axis=1), mu
    (x, y, mu), (new, truth, new_mu) = problem(100, 0), problem(50, 2)
    units, options = np.array([[1e6], [1e-5]]), {"map": "kernel", "layout": "ncx", "augment": "shift"}
    plain = opl.fit(x, y, parameters=mu, **options)
    predicted = plain.predict(new, parameters=new_mu)
    model = opl.fit(x * units + 7 * units, y / units, parameters=mu * 1e4, **options)
    converted = model.predict(new * units + 7 * units, parameters=new_mu * 1e4) * units
    assert model.settings["kernel"] == plain.settings["kernel"]
    # The ridge is the least there is, so the two solves round differently, by much less than they err.
    assert error(converted, predicted) < error(predicted, truth) / 10
    assert max(error(converted[:, c], truth[:, c]) for c in range(2)) < 0.01
    assert model.check(x * units + 7 * units, y / units, parameters=mu * 1e4)["passed"]


def test_a_large_offset_costs_only_its_rounding():
    model = opl.fit(MU, surface(MU) + 1e9, **TO_MESH)
    assert error(model.predict(NEW) - 1e9, surface(NEW)) < 1e-4


@pytest.mark.parametrize("given", [{"kernel": "matern"}, {"length_scale": 0.3}, {"norm": 0}, {"norm": 2.2},
                                   {"ridge": 0.012}])
def test_what_is_given_is_kept(given):
    x = fields(30, [8])
    settings = opl.fit(x, local_rule(x), map="kernel", **given).settings
    assert (settings["kernel"] | {"ridge": settings["ridge"]}).items() >= given.items()


@pytest.mark.parametrize("options", [{}, {"inducing": 40}])
@pytest.mark.parametrize("grid, output_grid", [([8], [8]), ([4, 6], [4, 6]), ([12], [8])])
def test_symmetries_are_exact(grid, output_grid, options):
    x, new = fields(60, grid), fields(4, grid, seed=1)
    y = fields(60, output_grid, seed=2)
    steps = [n // np.gcd(grid[0], output_grid[0]) for n in (grid[0], output_grid[0])]
    model = opl.fit(x, y, map="kernel", augment="shift,flip", ridge=1e-3, **options)
    predicted = model.predict(new)
    np.testing.assert_allclose(model.predict(np.roll(new, steps[0], 1)), np.roll(predicted, steps[1], 1), atol=1e-7)
    np.testing.assert_allclose(model.predict(np.roll(new[..., ::-1], 1, -1)), np.roll(predicted[..., ::-1], 1, -1),
                               atol=1e-7)
    assert model.check(x, y)["passed"]


def test_shifts_follow_the_periodic_axes_and_leave_numbers_alone():
    x, new = fields(30, [4, 6]), fields(4, [4, 6], seed=1)
    model = opl.fit(x, np.sum(x ** 2, axis=(1, 2)), map="kernel", augment="shift", points=["closed", "periodic"],
                    output_layout="n")
    assert model.settings["kernel"]["shifts"] == [1, 6]
    np.testing.assert_allclose(model.predict(np.roll(new, 2, 2)), model.predict(new), rtol=1e-5)
    assert model.check(x, np.sum(x ** 2, axis=(1, 2)))["passed"]


@pytest.mark.parametrize("basis", ["fourier", "sine", "cosine", "legendre", "grid", "pca"])
@pytest.mark.parametrize("augment", [None, "shift"])
def test_any_basis_will_do(basis, augment):
    x = fields(20, [8])
    model = opl.fit(x, local_rule(x), map="kernel", basis=basis, augment=augment, points="centered")
    assert model.settings["training"]["held_out"]["relative_l2"] < 0.8
    assert model.check(x, local_rule(x))["passed"]


def test_the_default_bases_predict_on_a_finer_grid():
    at = np.arange(65) / 64
    mu, new = parameters(80), parameters(10, seed=1)

    def pair(mu, wave):
        x = mu[:, :1] * wave + mu[:, 1:] * wave ** 2
        return x, np.sin(x)
    for wave, points, basis in (np.sin(2 * np.pi * at[:-1] + 1), "periodic", "fourier"), (at, "closed", "grid"):
        model = opl.fit(*(a[:, ::4] for a in pair(mu, wave)), map="kernel", points=points)
        assert model.settings["output"]["basis"] == [basis]
        assert error(model.predict(pair(new, wave)[0]), pair(new, wave)[1]) < 5e-3
    assert opl.fit(*pair(mu, at), map="kernel").settings["output"]["basis"] == ["grid"]  # a jump, on periodic points


def test_missing_points_stay_missing():
    def pair(mu):
        x = surface(mu)
        x[:, 3:7] = np.nan
        return x, np.roll(x, 5, 1) ** 2
    model = opl.fit(*pair(MU), map="kernel")
    np.testing.assert_allclose(model.predict(pair(NEW)[0]), pair(NEW)[1], rtol=0.01)
    assert model.settings["training"]["held_out"]["relative_l2"] < 1e-3
    assert model.check(*pair(MU))["passed"]


@pytest.mark.parametrize("mu, y", [
    (MU[:2], surface(MU[:2])), (np.vstack([MU, MU]), surface(np.vstack([MU, MU]))), (MU, np.full((60, 3), 2.5)),
    (MU, np.zeros((60, 3))), (MU, 1e140 * surface(MU)), (MU, 1e-140 * surface(MU)),
])
@pytest.mark.parametrize("inducing", [None, 1, 20])
def test_awkward_samples_still_give_a_sound_model(mu, y, inducing):
    model = opl.fit(mu, y, inducing=inducing, **TO_MESH)
    assert np.abs(model.predict(mu) - y).max() <= 1.01 * np.ptp(y) + 1e-14 * np.abs(y).max()
    assert model.check(mu, y)["passed"]


def test_more_samples_than_centres_all_count():
    mu = parameters(3000)
    noisy = surface(mu) + 0.1 * np.random.default_rng(2).standard_normal((3000, 30))
    model, few = opl.fit(mu, noisy, inducing=50, **TO_MESH), opl.fit(mu[:50], noisy[:50], **TO_MESH)
    assert arrays_of(model)["centers"].shape == (50, 2)
    assert error(model.predict(NEW), surface(NEW)) < error(few.predict(NEW), surface(NEW)) / 4
    assert model.settings["training"]["held_out"]["mse"] == pytest.approx(0.01, rel=0.05)
    assert model.settings["kernel"]["uses_inducing_points"] is True


@pytest.mark.parametrize("options", [{}, {"augment": "shift"}, {"inducing": 150}, {"inducing": 20, "augment": "shift"}])
def test_threads_and_batches_change_no_bit(options):
    x = fields(200, [6])
    one, three = (opl.fit(x, local_rule(x), map="kernel", kernel="matern", threads=t, **options) for t in (1, 3))
    assert one.settings == three.settings
    np.testing.assert_array_equal(arrays_of(one)["coefficients"], arrays_of(three)["coefficients"])
    np.testing.assert_array_equal(one.predict(x)[77:78], three.predict(x[77:78]))


def test_diagnose_tells_too_few_samples_from_noise():
    x = fields(100, [8])
    report = opl.diagnose(x, local_rule(x), map="kernel")
    assert report["dominant"] == "statistical" and report["flags"] == ["--auto"]
    mu = parameters(300)
    report = opl.diagnose(mu, surface(mu) + 0.1 * np.random.default_rng(2).standard_normal((300, 30)), **TO_MESH)
    assert report["dominant"] == "map" and "noisy" in report["advice"]
    assert report["map"] + report["statistical"] == pytest.approx(0.01, rel=0.15)


def test_diagnose_promises_no_cut_below_the_noise():
    for seed in range(4):
        mu = parameters(60, 3, seed)
        noisy = surface(mu) + 0.03 * np.random.default_rng(seed).standard_normal((60, 30))
        assert opl.diagnose(mu, noisy, **TO_MESH)["map"] > 0.7 * 0.03 ** 2


def test_diagnose_warns_of_repeated_inputs():
    mu = np.tile(MU[:30], (2, 1))
    assert "repeated_inputs" in [warning["code"] for warning in opl.diagnose(mu, surface(mu), **TO_MESH)["warnings"]]


def test_diagnose_warns_of_runs_that_were_not_named():
    x = np.repeat(fields(10, [8]), 8, axis=0) + 0.01 * fields(80, [8], seed=1)

    def warnings(shape, layout):
        report = opl.diagnose(x.reshape(shape), local_rule(x).reshape(shape), map="kernel", layout=layout)
        return [warning["code"] for warning in report["warnings"]]
    assert "ordered_samples" in warnings((80, 8), "nx")
    assert "ordered_samples" not in warnings((10, 8, 8), "nnx")
