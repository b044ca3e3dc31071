"""Predictions in .nc files, as xarray sees them."""
import netCDF4
import numpy as np
import pandas as pd
import pytest
import xarray as xr

from labelled import DAYS, LAT, LON, weather


def fit(oplearn, *flags, arrays="t"):
    data = weather()
    data.to_netcdf("a.nc")
    oplearn("fit", f"a.nc:{arrays}[:-1]", f"a.nc:{arrays}[1:]", "--bias", "-o", "m.npz", *flags)
    return data


def predict(oplearn, name, *flags):
    """The .nc file, and the same prediction from a .npy file."""
    for output in "p.nc", "p.npy":
        assert oplearn.run("predict", "m.npz", name, "-o", output, *flags).stderr == ""
    return xr.load_dataset("p.nc"), np.load("p.npy")


@pytest.mark.parametrize("flags", [[], ["--basis", "pca"]])
def test_a_prediction_has_the_outputs_name_units_and_coordinates(oplearn, flags):
    fit(oplearn, *flags)
    found, values = predict(oplearn, "a.nc:t[5:9]")
    assert list(found.data_vars) == ["t"] and found.t.dims == ("time", "lat", "lon")
    assert np.array_equal(found.t, values) and found.t.attrs == {"units": "K", "long_name": "temperature"}
    assert np.array_equal(found.lat, LAT) and np.array_equal(found.lon, LON) and found.lon.units == "degrees_east"
    assert np.array_equal(found.time, DAYS[6:10]), "the outputs were one day ahead of the inputs"
    assert oplearn.json("eval", "m.npz", "a.nc:t[5:9]", "p.nc")["relative_l2"] < 1e-12


def test_the_lead_is_converted_to_the_units_of_later_files(oplearn):
    data = fit(oplearn)
    data.rename(time="valid").to_netcdf("hours.nc", encoding={"valid": {"units": "hours since 1999-12-31 06:00"}})
    assert np.array_equal(predict(oplearn, "hours.nc:t[:3]")[0].valid, DAYS[1:4])


def test_a_uniform_grid_spans_the_domain_of_an_uneven_axis(oplearn):
    weather(lat=np.array([-50, -45, -30, 0, 20, 50])).to_netcdf("a.nc")
    oplearn("fit", "a.nc:t", "a.nc:p", "--coordinates", "a.nc:lat", "--points", "closed,periodic",
            "--basis", "legendre,fourier", "--modes", 2, "-o", "m.npz")
    assert np.allclose(predict(oplearn, "a.nc:t", "--grid", "5x8")[0].lat, [-50, -25, 0, 25, 50])


def test_another_grid_gets_coordinates_in_the_same_domain(oplearn):
    fit(oplearn)
    found, values = predict(oplearn, "a.nc:t[:2]", "--grid", "12x16")
    assert np.array_equal(found.t, values)
    assert np.allclose(found.lat, 50 - 10 * np.arange(12)) and np.allclose(found.lon, 22.5 * np.arange(16))


def test_stacked_variables_come_apart_again(oplearn):
    fit(oplearn, arrays="t,p")
    found, values = predict(oplearn, "a.nc:t,p[:3]")
    assert np.array_equal(found.t, values[..., 0]) and np.array_equal(found.p, values[..., 1])
    assert (found.t.units, found.p.units, found.p.dims) == ("K", "Pa", ("time", "lat", "lon"))


def test_steps_have_a_dimension_and_keep_the_starting_times(oplearn):
    fit(oplearn)
    found, values = predict(oplearn, "a.nc:t[:2]", "--steps", 3)
    assert found.t.dims == ("input_time", "step", "lat", "lon") and np.array_equal(found.t, values)
    assert list(found.step) == [1, 2, 3] and np.array_equal(found.input_time, DAYS[:2])


def test_the_model_labels_predictions_for_bare_inputs(oplearn):
    np.save("x.npy", fit(oplearn).t[:2].astype("f4"))
    found, values = predict(oplearn, "x.npy")
    assert found.t.dtype == "f4" and np.array_equal(found.t, values) and np.array_equal(found.lat, LAT)


@pytest.mark.parametrize("points, right", [("periodic", [0, 0.25, 0.5, 0.75]), ("closed", [0, 1 / 3, 2 / 3, 1])])
def test_without_any_labels_the_coordinates_lie_in_the_unit_interval(oplearn, points, right):
    np.save("x.npy", np.random.default_rng(0).normal(size=(4, 9)))
    oplearn("fit", "x.npy", "x.npy", "--layout", "xn", "--points", points, "-o", "m.npz")
    found, values = predict(oplearn, "x.npy")
    assert found.y.dims == ("x1", "sample") and np.array_equal(found.y, values) and np.allclose(found.x1, right)


def test_a_variable_does_not_take_a_dimensions_name(oplearn):
    data = weather().rename(lat="y", lon="x")
    data.to_netcdf("a.nc")
    np.save("out.npy", data.t)
    oplearn("fit", "a.nc:t", "out.npy", "-o", "m.npz")
    found, values = predict(oplearn, "a.nc:t")
    assert np.array_equal(found.y_values, values) and np.array_equal(found.y, LAT)
    assert np.array_equal(found.time, pd.DatetimeIndex(DAYS))


@pytest.mark.parametrize("code", "? i1 u1 i2 u2 i4 u4 i8 u8 f4 f8".split())
def test_every_type_is_written(files, code):
    values = np.arange(21).reshape(3, 7).astype(code)
    np.save("a.npy", values)
    files.copy("a.npy", "out.nc", layout="xn", batch=2)
    with netCDF4.Dataset("out.nc") as file:
        assert file["y"].dtype == ("i1" if code == "?" else code) and np.array_equal(file["y"][:], values)


@pytest.mark.parametrize("values", [np.ones((2, 3), "f2"), np.ones((0, 3))])
def test_what_netcdf_cannot_hold_is_refused(files, values):
    np.save("a.npy", values)
    files.refuses("a.npy", "out.nc", "NetCDF cannot hold", ".npz", output="out.nc")


def test_generated_arrays_share_their_dimensions(oplearn):
    for output in "a.nc", "a.npz":
        oplearn("generate", "heat", "--samples", 3, "--grid", "8x8", "-o", output)
    found, right = xr.load_dataset("a.nc", engine="scipy"), np.load("a.npz")
    assert len(found.dims) == 3 and all(np.array_equal(found[name], right[name]) for name in right)


def test_a_spread_has_the_predictions_labels(oplearn):
    fit(oplearn)
    oplearn("calibrate", "m.npz", "a.nc:t[:5]", "a.nc:t[1:6]", "--coverage", 0.5, "-o", "m.npz")
    oplearn("predict", "m.npz", "a.nc:t[5:9]", "-o", "p.nc", "--spread", "s.nc")
    predicted, spread = xr.load_dataset("p.nc"), xr.load_dataset("s.nc")
    xr.testing.assert_identical(spread.coords.to_dataset(), predicted.coords.to_dataset())
    assert spread.t.attrs == {"units": "K", "long_name": "half-width of the error band of temperature"}
    assert spread.t.dims == predicted.t.dims and spread.t.min() > 0
