"""Figures are right or flagged, for data far from zero and for data too small to square."""
import numpy as np
import pytest

import oplearn as opl

POINTS = 32
OFFSETS = {"constant": np.full(POINTS, 1e9), "wave": 1e9 * np.sin(2 * np.pi * np.arange(POINTS) / POINTS + 1)}


def draw(samples=200, noise=0.5, seed=0):
    random = np.random.default_rng(seed)
    x = random.standard_normal((samples, POINTS))
    return x, np.roll(x, 2, axis=1) + noise * random.standard_normal(x.shape)


def lifted(offset, **options):
    x, y = draw(**options)
    return x + OFFSETS[offset], y + np.roll(OFFSETS[offset], 2)


@pytest.mark.parametrize("options", [dict(), dict(bias=True), dict(backend="ref"), dict(solver="sgd"),
                                     dict(modes="auto", ridge="auto"), dict(basis="pca"), dict(basis="grid")], ids=str)
def test_an_offset_leaves_the_training_error_right(options):
    x, y = lifted("constant")
    model = opl.fit(x, y, **options)
    training, measured = model.settings["training"], model.evaluate(x, y)["mse"]
    assert training["mse"] == pytest.approx(measured, rel=1e-4) and "mse_rounding" not in training
    assert measured == pytest.approx(opl.fit(*draw(), **options).settings["training"]["mse"], rel=0.05)
    assert model.check(x, y)["passed"]


def test_merged_parts_have_the_right_error_too():
    x, y = lifted("constant")
    accumulator = opl.Accumulator()
    accumulator.add(x[:70], y[:70])
    accumulator.add(x[70:], y[70:])
    model = accumulator.solve()
    assert model.settings["training"]["mse"] == pytest.approx(model.evaluate(x, y)["mse"], rel=1e-4)


def cancelling_channels():
    x, y = draw(noise=0.01)
    common = 1e6 * np.random.default_rng(5).standard_normal(x.shape)
    return np.stack([common + x, common], axis=1), y[:, None]


@pytest.mark.parametrize("x, y, layout", [
    (*lifted("wave"), "nx"), (*draw(noise=0), "nx"), (*(a.astype(np.float32) for a in draw(noise=1e-5)), "nx"),
    (*cancelling_channels(), "ncx")], ids=["wave", "exact", "floats", "cancelling"])
def test_an_error_that_rounding_blurs_says_by_how_much(oplearn, x, y, layout):
    np.savez("d.npz", x=x, y=y)
    printed = oplearn("fit", "d.npz:x", "d.npz:y", "--layout", layout, "--modes", POINTS // 2, "-o", "m.npz")
    training = oplearn.json("info", "m.npz")["training"]
    measured = oplearn.json("eval", "m.npz", "d.npz:x", "d.npz:y")["mse"]
    assert abs(training["mse"] - measured) <= training["mse_rounding"]
    assert "mse at most" in printed and "eval measures" in printed


@pytest.mark.parametrize("bias", [False, True])
@pytest.mark.parametrize("offset", OFFSETS)
def test_an_offset_does_not_change_the_chosen_ridge(offset, bias):
    data = dict(samples=12, noise=2)
    plain, model = (opl.fit(*pairs, ridge="auto", bias=bias) for pairs in (draw(**data), lifted(offset, **data)))
    assert plain.settings["ridge"] > 0 and 0.5 < model.settings["ridge"] / plain.settings["ridge"] < 2
    fresh = dict(noise=2, seed=1)
    assert model.evaluate(*lifted(offset, **fresh))["mse"] < 1.02 * plain.evaluate(*draw(**fresh))["mse"]


@pytest.mark.parametrize("offset", OFFSETS)
def test_an_offset_does_not_change_the_chosen_modes(offset):
    assert opl.fit(*lifted(offset), modes="auto").settings["input"]["modes"] == [POINTS // 2]


@pytest.mark.parametrize("offset", OFFSETS)
@pytest.mark.parametrize("options", [dict(), dict(modes=4), dict(train_grid=16), dict(bias=True),
                                     dict(basis="pca", modes=30)], ids=str)
def test_an_offset_does_not_change_the_diagnosis(offset, options):
    plain, report = opl.diagnose(*draw(), **options), opl.diagnose(*lifted(offset), **options)
    assert report["dominant"] == plain["dominant"] and report["advice"][:30] == plain["advice"][:30]
    for term in plain["standard_errors"]:
        assert report[term] == pytest.approx(plain[term], abs=0.03 * plain["expected_mse"])


SQUARING = [dict(basis="pca"), dict(basis="fourier", map="mlp"), dict(modes="auto"), dict(ridge="auto")]
NOT_SQUARING = [dict(), dict(solver="sgd", epochs=3), dict(basis="cosine"), dict(basis="pca", output_basis="grid")]


@pytest.mark.parametrize("options", SQUARING + NOT_SQUARING, ids=str)
def test_values_too_small_to_square_are_fitted_rightly_or_refused(options):
    x, y = draw(40)
    refused = [(1e-170, 1), (1e-140, 1e-200), *([(1, 1e-170)] if options in SQUARING else [])]
    for input_size, output_size in refused:
        with pytest.raises(opl.Error, match="no value of channel 0 is above .* rescale"):
            opl.fit(input_size * x, output_size * y, **options)
    size = 1e-140 if options in SQUARING else 1e-170
    plain, small = opl.fit(x, y, **options), opl.fit(x, size * y, **options)
    errors = small.evaluate(x, size * y)
    assert errors["relative_l2"] == pytest.approx(plain.evaluate(x, y)["relative_l2"], rel=0.02)
    assert errors["zero_samples"] == 0


@pytest.mark.parametrize("options", [dict(), dict(basis="cosine")], ids=str)
def test_diagnose_refuses_errors_that_it_cannot_square(options):
    x, y = draw(40)
    with pytest.raises(opl.Error, match="underflow"):
        opl.diagnose(x, 1e-170 * y, **options)


def test_the_small_channel_is_named_but_zeros_and_faded_samples_are_fine():
    x, y = (np.stack([fields, 0 * fields, fields[::-1]], axis=1) for fields in draw(40))
    x[:30] *= 1e-200
    opl.fit(x, y, layout="ncx", basis="pca")
    x[:, 2] *= 1e-160
    with pytest.raises(opl.Error, match="channel 2"):
        opl.fit(x, y, layout="ncx", basis="pca")


def test_summed_parts_too_small_to_square_are_refused():
    accumulator = opl.Accumulator()
    accumulator.add(*(1e-158 * fields for fields in draw(40)))
    with pytest.raises(opl.Error, match="underflow"):
        accumulator.solve()


@pytest.mark.parametrize("options, helps", [(dict(), False), (dict(uncentered=True), True),
                                            (dict(output_basis="grid"), True)], ids=str)
def test_a_bias_does_nothing_between_centred_components(options, helps):
    x, y = draw(noise=0)
    x, y = x[:, :8], np.abs(y[:, 2:10])
    errors = [opl.fit(x, y, basis="pca", bias=bias, **options).settings["training"]["mse"] for bias in (False, True)]
    assert (errors[1] < 0.999 * errors[0]) == helps
