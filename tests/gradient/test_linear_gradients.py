"""The adjoint identity of the multiplier and of the linear coded models, in every basis and between any grids."""
import itertools

import numpy as np
import oplearn
import pytest
from differences import AFFINE, assert_gradient, noise

POINTS = ["periodic", "centered", "closed"]
SERIES = ["fourier", "sine", "cosine", "legendre"]


def multiplier(modes, outputs=1, inputs=1):
    def hermitian(*channels):
        shape = (*(2 * k + 1 for k in modes), *channels)
        numbers = noise(*shape) + 1j * noise(*shape, seed=1)
        return numbers + np.flip(numbers, range(len(modes))).conj()
    return oplearn.Model.from_multiplier(hermitian(outputs, inputs), hermitian(outputs))


@pytest.mark.parametrize("points, output_points", itertools.product(POINTS, POINTS))
def test_a_multiplier_between_any_two_lines(points, output_points):
    """With K = 4, these are coarser than the modes, have 4 as their Nyquist mode, and are finer."""
    model = multiplier([4])
    for extent, grid in itertools.product([3, 4, 8, 9, 14], [2, 3, 4, 5, 8, 9, 20]):
        assert_gradient(model, noise(2, extent), AFFINE, grid=grid, points=points, output_points=output_points)


@pytest.mark.parametrize("modes, extents, grid, points", [
    ([3, 4], (6, 8), (6, 8), "periodic"),
    ([3, 2], (7, 9), (4, 11), "closed"),
    ([2, 2], (40, 32), (3, 64), ("centered", "closed")),
    ([1, 2, 2], (4, 5, 4), (3, 2, 7), ("closed", "periodic", "centered")),
    ([1, 1, 1, 2], (3, 2, 4, 5), (2, 3, 3, 3), ("periodic", "centered", "closed", "closed"))])
def test_a_multiplier_with_channels_on_several_axes(modes, extents, grid, points):
    assert_gradient(multiplier(modes, 3, 2), noise(3, 2, *extents), AFFINE, grid=grid, points=points)
    assert_gradient(multiplier(modes), noise(3, *extents), AFFINE, grid=grid, points=points)


@pytest.mark.parametrize("basis, points", itertools.product([*SERIES, "grid", "pca"], POINTS))
def test_a_linear_map_in_each_basis_on_its_own_grid_and_on_others(basis, points):
    modes = None if basis == "grid" else 4
    model = oplearn.fit(noise(40, 12) + 1, noise(40, 12, seed=1), basis=basis, points=points, modes=modes,
                        map="linear", bias=True)
    for extent, grid in [(12, 12), (17, 7), (9, 20)]:
        assert_gradient(model, noise(3, extent), AFFINE, grid=grid)


@pytest.mark.parametrize("basis, points", itertools.product(SERIES[:3], POINTS))
def test_series_that_go_through_fftw(basis, points):
    """Long lines do, and so do those that are too coarse for the modes."""
    model = oplearn.fit(noise(4, 140), noise(4, 140, seed=1), basis=basis, points=points, modes=66,
                        map="linear")
    for extent, grid in [(140, 140), (132, 133), (133, 132), (66, 131), (67, 400), (5, 127)]:
        assert_gradient(model, noise(1, extent), AFFINE, grid=grid)


@pytest.mark.parametrize("basis", [("fourier", "cosine"), ("sine", "fourier"), ("cosine", "sine")])
def test_a_diagonal_map_with_channels(basis):
    model = oplearn.fit(noise(9, 2, 8, 6), noise(9, 3, 8, 6), layout="ncxy", basis=basis, bias=True)
    assert_gradient(model, noise(2, 2, 8, 6), AFFINE)
    assert_gradient(model, noise(2, 2, 5, 9), AFFINE, grid=(11, 4))


@pytest.mark.parametrize("options", [{"basis": "pca"}, {"basis": "pca", "uncentered": True},
                                     {"basis": ("legendre", "grid"), "output_basis": "pca"}])
def test_channels_in_other_units_and_another_layout(options):
    units = np.array([1, 30.0])
    model = oplearn.fit(noise(30, 6, 5, 2) * units + 2, noise(30, 2, 4, 7) * units[:, None, None], layout="nxyc",
                        output_layout="ncxy", map="linear", **options)
    assert_gradient(model, noise(3, 6, 5, 2), AFFINE)
    assert_gradient(model, noise(3, 9, 4, 2), AFFINE, grid=(6, 5))


@pytest.mark.parametrize("basis", [*SERIES, "grid", "pca"])
def test_axes_that_are_not_uniform(basis):
    def positions(count):
        return np.linspace(0.1, 0.97, count) ** 1.3
    model = oplearn.fit(noise(30, 11), noise(30, 11, seed=1), coordinates=[positions(11)], basis=basis, map="linear",
                        modes=None if basis == "grid" else 3)
    assert_gradient(model, noise(2, 11), AFFINE)
    assert_gradient(model, noise(2, 14), AFFINE, coordinates=[positions(14)], output_coordinates=[positions(9)])


def with_gap(fields, centre):
    """Without a disc that is several points deep."""
    x, y = np.meshgrid(*(np.arange(n) / n for n in fields.shape[-2:]), indexing="ij")
    return np.where(np.hypot(x - centre, y - 0.45) < 0.3, np.nan, fields)


@pytest.mark.parametrize("basis", ["grid", "pca"])
def test_missing_points_on_both_sides(basis):
    model = oplearn.fit(with_gap(noise(25, 2, 10, 8), 0.4), with_gap(noise(25, 2, 10, 8, seed=1), 0.7), layout="ncxy",
                        basis=basis, map="linear")
    for extents, grid in [((10, 8), None), ((17, 13), None), ((17, 13), (10, 8)), ((10, 8), (15, 12))]:
        assert_gradient(model, with_gap(noise(2, 2, *extents), 0.4), AFFINE, grid=grid)


def test_tables_meshes_and_parameters_in_any_units():
    table = noise(30, 3) * [1, 50, 0.1]
    assert_gradient(oplearn.fit(table, noise(30, 17), layout="nc", output_layout="np"), table[:4], AFFINE)
    model = oplearn.fit(noise(30, 9), noise(30), layout="np", output_layout="n", parameters=table)
    assert_gradient(model, noise(150, 9), AFFINE, parameters=noise(150, 3), threads=2)


def test_a_parameter_that_never_varied_has_no_effect():
    table = np.column_stack([noise(20), np.ones(20)])
    with pytest.warns(UserWarning, match="ignores it"):
        model = oplearn.fit(noise(20, 6), noise(20, 6, seed=1), map="linear", parameters=table)
    assert not assert_gradient(model, noise(3, 6), AFFINE, parameters=table[:3])[1][:, 1].any()


def test_a_matrix_too_large_for_the_cache_and_several_batches():
    model = oplearn.fit(noise(12, 300), noise(12, 280), basis="grid", map="linear")
    assert_gradient(model, noise(130, 300), AFFINE, threads=1)
