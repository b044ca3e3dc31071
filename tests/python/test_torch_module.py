"""Tensors, and a model as a PyTorch layer."""
import copy
import io
import warnings

import numpy as np
import pytest
import torch

import oplearn as opl

RANDOM = np.random.default_rng(5)
X = RANDOM.standard_normal((30, 8))
NU = RANDOM.uniform(1, 2, 30)
Y = np.tanh(np.roll(X, 1, axis=1)) * NU[:, None]
LINEAR = opl.fit(X, Y, map="diagonal")


def tracked(values, dtype=torch.float64):
    return torch.tensor(values, dtype=dtype, requires_grad=True)


def test_bfloat16_is_read_exactly():
    short = torch.tensor(X).bfloat16().T.contiguous().T
    np.testing.assert_array_equal(LINEAR.predict(short), LINEAR.predict(short.float().numpy()), strict=True)
    np.testing.assert_array_equal(opl.fit(list(short), Y).multiplier, opl.fit(short.float(), Y).multiplier)


def test_predict_says_that_it_detaches():
    with pytest.warns(opl.DataWarning, match="oplearn.torch.Module"):
        LINEAR.predict(tracked(X))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        opl.torch.Module(LINEAR)(tracked(X)).sum().backward()
        with torch.no_grad():
            LINEAR.predict(tracked(X))


@pytest.mark.parametrize("options", [{}, {"grid": 11}, {"steps": 3}])
def test_gradients_agree_with_differences(options):
    model = opl.fit(X, Y, parameters=NU, map="kernel", kernel="gaussian")
    module, x, nu = opl.torch.Module(model, **options), tracked(X[:2]), tracked(NU[:2])
    np.testing.assert_array_equal(module(x, nu).detach(), model.predict(X[:2], parameters=NU[:2], **options))
    assert torch.autograd.gradcheck(module, (x, nu))
    assert torch.autograd.gradcheck(lambda nu: module(X[:2], parameters=[nu[0], 1.5]), nu)
    with pytest.warns(opl.DataWarning, match="no gradient flows"):
        model.predict(X[:2], parameters=nu)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_it_keeps_the_tensors_type(dtype):
    model = opl.fit(X, Y, map="fno", modes=2, width=4, depth=1, epochs=1)
    x = tracked(X, dtype)
    y = opl.torch.Module(model)(x)
    y.float().sum().backward()
    assert y.dtype == x.grad.dtype == dtype
    expected = model.gradient(x.detach(), np.ones(X.shape))
    np.testing.assert_allclose(x.grad.float(), expected, rtol=1e-2, atol=1e-4)


def test_a_layer_before_it_is_trained_through_it():
    x, gain = torch.tensor(X), torch.nn.Linear(1, 1, bias=False).double()
    network = torch.nn.Sequential(torch.nn.Unflatten(1, (8, 1)), gain, torch.nn.Flatten(), opl.torch.Module(LINEAR))
    wanted, optimiser = torch.tensor(LINEAR.predict(3 * X)), torch.optim.SGD(network.parameters(), 0.5)
    for _ in range(60):
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(network(x), wanted).backward()
        optimiser.step()
    assert gain.weight.item() == pytest.approx(3)
    saved = io.BytesIO()
    torch.save(network, saved)
    saved.seek(0)
    for twin in copy.deepcopy(network), torch.load(saved, weights_only=False):
        assert torch.equal(twin(x), network(x))


def test_what_would_be_wrong_is_an_error():
    module, x = opl.torch.Module(LINEAR), tracked(X)
    slope, = torch.autograd.grad(module(x).sum(), x, create_graph=True)
    with pytest.raises(NotImplementedError, match="first derivatives only"):
        (slope * x).sum().backward()
    changed = 1 * x
    y = module(changed)
    changed += 1
    with pytest.raises(RuntimeError, match="inplace"):
        y.sum().backward()
    with pytest.raises(TypeError, match="oplearn.load"):
        opl.torch.Module("model.npz")
