"""A model as a layer of a PyTorch program. This module alone needs PyTorch."""
from typing import Any, Mapping, Optional

import torch

from ._keywords import DataKeywords
from ._model import Model
from ._options import PerAxis, check_names
from ._signatures import Unpack, lists_options
from ._views import as_array

__all__ = ["Module"]


def _as_tensor(values: Any) -> Any:
    """Tensors in a list are stacked, which keeps their gradients."""
    if values is None or isinstance(values, torch.Tensor):
        return values
    if isinstance(values, (list, tuple)) and not all(isinstance(value, (int, float)) for value in values):
        return torch.stack([_as_tensor(value) for value in values])
    return torch.from_numpy(as_array(values).copy())


def _on_cpu(tensor: Any) -> Any:
    return None if tensor is None else tensor.detach().cpu()


def _like(tensor: Any, array: Any) -> Any:
    """On the tensor's device, and in its type if that is one of the short floats, which are computed in float32."""
    is_short = tensor.is_floating_point() and tensor.element_size() < 4
    return torch.from_numpy(array).to(tensor.device, tensor.dtype if is_short else None)


class _Predict(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, x: Any, parameters: Any, model: Model, options: Mapping[str, Any]) -> Any:
        context.save_for_backward(x, parameters)
        context.model, context.options = model, options
        return _like(x, model.predict(_on_cpu(x), parameters=_on_cpu(parameters), **options))

    @staticmethod
    def backward(context: Any, weights: Any) -> tuple[Any, ...]:
        return (*_Gradient.apply(*context.saved_tensors, weights, context.model, context.options), None, None)


class _Gradient(torch.autograd.Function):  # type: ignore[misc]
    """A step of the graph in its own right, so that a second derivative is an error, and never zero in silence."""

    @staticmethod
    def forward(_context: Any, x: Any, parameters: Any, weights: Any, model: Model,
                options: Mapping[str, Any]) -> tuple[Any, Any]:
        found = model.gradient(_on_cpu(x), _on_cpu(weights), parameters=_on_cpu(parameters), **options)
        if parameters is None:
            return _like(x, found), None
        return _like(x, found[0]), _like(parameters, found[1])

    @staticmethod
    def backward(_context: Any, *_weights: Any) -> Any:
        raise NotImplementedError("oplearn.torch.Module has first derivatives only; take differences of those")


class Module(torch.nn.Module):  # type: ignore[misc]
    """module(x) is model.predict(x) as a tensor, and gradients flow back to x and to any `parameters`.

    The model itself stays as it is, so the module has no weights to train. It runs on the CPU: tensors on another
    device are copied there and back.
    """

    @lists_options
    def __init__(self, model: Model, grid: Optional[PerAxis] = None, *, steps: Optional[int] = None,
                 **options: Unpack[DataKeywords]) -> None:
        """`grid`, `steps` and the options are those of Model.predict."""
        super().__init__()
        if not isinstance(model, Model):
            raise TypeError(f"a {type(model).__name__} is not a model; give one from oplearn.fit or oplearn.load")
        check_names(options, DataKeywords.__annotations__)
        self.model, self.options = model, dict(options, grid=grid, steps=steps)

    def forward(self, x: Any, parameters: Any = None) -> Any:
        return _Predict.apply(_as_tensor(x), _as_tensor(parameters), self.model, self.options)

    def extra_repr(self) -> str:
        return repr(self.model)
