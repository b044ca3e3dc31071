"""Model.gradient's arrays and refusals, and the example that uses it."""
import pathlib
import re
import subprocess
import sys

import numpy as np
import oplearn
import pytest
from differences import bent, noise

X = noise(30, 10)
MODELS = {"multiplier": {}, "mlp": {"map": "mlp", "epochs": 2, "width": 8},
          "kernel": {"map": "kernel", "kernel": "gaussian", "length_scale": 1, "ridge": 1e-3, "augment": "shift"},
          "fno": {"map": "fno", "epochs": 1, "width": 4, "depth": 1}}


@pytest.fixture(scope="module", params=MODELS)
def model(request):
    return oplearn.fit(X, bent(X), threads=1, **MODELS[request.param])


def test_no_sample_depends_on_the_others_or_on_the_threads(model):
    x, weights = noise(150, 10), noise(150, 10, seed=1)
    whole = model.gradient(x, weights, threads=1)
    assert np.array_equal(model.gradient(x, weights, threads=3), whole)
    assert np.array_equal(model.gradient(x[77], weights[77], layout="x"), whole[77])
    assert model.gradient(x[:0], weights[:0]).shape == (0, 10)


def test_any_type_order_and_sample_axes(model):
    x, weights = X.round(), noise(30, 10, seed=1).round()
    expected = model.gradient(x, weights)
    assert np.array_equal(model.gradient(x.astype(int), np.asfortranarray(weights.astype(np.int8))), expected)
    assert np.array_equal(model.gradient(x.T, weights.T, layout="xn"), expected.T)
    assert np.array_equal(model.gradient(x.reshape(5, 6, 10), weights.reshape(5, 6, 10), layout="nnx").reshape(30, 10),
                          expected)
    assert np.array_equal(model.gradient(x, np.broadcast_to(1.0, x.shape)), model.gradient(x, np.ones(x.shape)))
    single = model.gradient(x.astype(np.float32), weights)
    assert single.dtype == np.float32
    np.testing.assert_allclose(single, expected, atol=1e-5 * np.abs(expected).max())
    assert np.array_equal(model.gradient(x.astype(np.float32), weights, precision="double"), expected)


def spoiled(array):
    return np.where(np.arange(len(array))[:, None] == 7, np.nan, array)


@pytest.mark.parametrize("x, weights, options, words", [
    (X, X, {"backend": "ref"}, "reference computes no gradients"),
    (spoiled(X), X, {}, "the input array: sample 7"),
    (X, spoiled(X), {}, "the weight array: sample 7"),
    (X, X[:4], {}, r"the weight array, \(4, 10\) read as 'nx', does not have the samples"),
    (X.reshape(5, 6, 10), X.reshape(6, 5, 10), {"layout": "nnx"}, "does not have the samples"),
    (X, X[:, :, None], {}, "the weights must be shaped as the predictions"),
    (X, X * 1j, {}, "the weight array is complex"),
    (X, X, {"steps": 2}, r"the predictions of 2 steps have \(30, 2, 10\)"),
    (X, X, {"steps": 0}, "steps cannot be 0"),
    (X, X, {"parameters": X[:, 0]}, "fitted without parameters")])
def test_refusals(model, x, weights, options, words):
    with pytest.raises(oplearn.Error, match=words):
        model.gradient(x, weights, **options)


def test_overflow_is_an_error():
    model = oplearn.fit(X, 1e30 * X)
    with pytest.raises(oplearn.NumericError, match='gradient overflows.*precision="double"'):
        model.gradient(X.astype(np.float32), 1e15 * X)
    with pytest.raises(oplearn.NumericError, match="fewer steps"):
        model.gradient(X, np.ones((30, 20, 10)), steps=20)


def test_the_example_recovers_an_initial_state():
    script = pathlib.Path(__file__).resolve().parents[2] / "examples" / "recover_state.py"
    output = subprocess.run([sys.executable, "-B", script], capture_output=True, text=True, check=True).stdout
    before, after = map(float, re.findall(r"error (?:before|after): (\S+)", output))
    assert before > 0.3 and after < 0.03
