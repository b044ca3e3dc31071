"""Holding a gradient against central differences of the reference's predictions."""
import numpy as np

# (step, tolerance). For an affine model any step is exact, so that is the adjoint identity, to rounding. Otherwise
# a difference errs by the step squared, and by the rounding of the predictions over the step. A ReLU network needs a
# step that crosses no kink, and an FNO's gradient is computed in floats.
AFFINE, SMOOTH, KINKED, FLOATS = (1, 1e-12), (1e-4, 1e-7), (1e-7, 1e-6), (1e-4, 1e-5)


def noise(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape)


def bent(x):
    """Outputs that depend on the inputs nonlinearly, and on a neighbour."""
    return np.tanh(x) + 0.5 * x * np.roll(x, 1, axis=-1)


def assert_gradient(model, x, accuracy, parameters=None, grid=None, **options):
    """The slope along a random direction is about as large as the gradient's norm, to which the tolerance is relative.
    The gradient is not told the grid, except for a rollout. Returns it."""
    step, tolerance = accuracy
    rng = np.random.default_rng(1)

    def predict(inputs, numbers=None):
        return model.predict(inputs, grid, parameters=numbers, backend="ref", **options)

    predicted = predict(x, parameters)
    weights = np.where(np.isnan(predicted), np.nan, rng.standard_normal(predicted.shape))
    found = model.gradient(x, weights, parameters=parameters, grid=grid if "steps" in options else None, **options)
    arguments, gradients = ([x], [found]) if parameters is None else ([x, parameters], found)
    for which, gradient in enumerate(gradients):
        assert gradient.shape == arguments[which].shape and gradient.any()
        assert not gradient[np.isnan(arguments[which])].any()
        for _ in range(2):
            direction = rng.standard_normal(gradient.shape)
            ahead, behind = (predict(*(a + sign * step * direction if i == which else a
                                       for i, a in enumerate(arguments))) for sign in (1, -1))
            slope = np.nansum(weights * (ahead - behind)) / (2 * step)
            assert abs(slope - np.sum(gradient * direction)) <= tolerance * np.linalg.norm(gradient)
    return found
