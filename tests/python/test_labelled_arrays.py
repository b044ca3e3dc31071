"""xarray in gives xarray out, and masked arrays carry their masks."""
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import oplearn as opl

pytestmark = pytest.mark.filterwarnings("error::oplearn.DataWarning")
RANDOM = np.random.default_rng(4)
LAT = xr.Variable("lat", np.arange(-30, 31, 10, dtype=np.float32), {"units": "degrees_north", "axis": "Y"})
LON = xr.Variable("lon", np.arange(0, 360, 40), {"units": "degrees_east"})


def field(name, **samples):
    (dimension, index), = samples.items()
    return xr.DataArray(RANDOM.standard_normal((len(index), 7, 9)), {dimension: index, "lat": LAT, "lon": LON},
                        (dimension, "lat", "lon"), name, {"units": f"unit of {name}"})


def drifting(times, name="t"):
    start = field(name, time=times)
    return start.copy(data=[np.roll(start[0], step, axis=1) for step in range(len(times))])


X = field("forcing", member=[f"m{k}" for k in range(12)])
Y = (2 * X.roll(lon=1)).rename("response").assign_attrs(units="K")
MODEL = opl.fit(X, Y)


@pytest.mark.parametrize("index", [
    np.arange(12, dtype=np.int16), 2 ** 60 + np.arange(12), list("abcdefghijkl"), [np.nan, *range(11)],
    pd.date_range("2020-01-01", periods=12, freq="7min"), pd.to_datetime([None, *11 * ["2020-01-01"]]),
    pd.to_timedelta(np.arange(12), "h"), np.arange(12) > 5, [b"\xff\0", *11 * [b"a"]],
    xr.date_range("2020-02-20", periods=12, calendar="360_day", use_cftime=True)])
@pytest.mark.parametrize("labelled_model", [True, False])
def test_the_inputs_coordinates_come_back_as_they_were(index, labelled_model):
    x = X.assign_coords(member=index, nu=("member", np.arange(12.0)), height=2, area=LAT * LON)
    model = opl.fit(x, Y.assign_coords(member=index)) if labelled_model else opl.fit(X.values, Y.values)
    predicted = model.predict(x)
    xr.testing.assert_identical(predicted.coords.to_dataset(), x.coords.to_dataset())
    assert predicted.dims == x.dims and predicted.lat.dtype == np.float32
    assert (predicted.name, predicted.attrs) == (("response", {"units": "K"}) if labelled_model else (None, {}))
    np.testing.assert_allclose(predicted, Y, atol=1e-12)
    assert type(model.predict(X.values)) is np.ndarray


def test_stacked_samples_keep_their_index():
    x = X.assign_coords(member=range(12)).coarsen(member=3).construct(member=("a", "b")).drop_vars("member")
    x = x.stack(case=("a", "b")).transpose("case", ...)
    np.testing.assert_allclose(MODEL.predict(x).sel(a=1, b=2), Y[5], atol=1e-12)


def test_bare_dimensions_stay_bare():
    predicted = opl.fit(X.values, Y.values).predict(xr.DataArray(X.values))
    assert predicted.dims == ("dim_0", "dim_1", "dim_2") and not predicted.coords


def test_another_grid_gets_coordinates_of_its_own():
    fine = MODEL.predict(X.assign_coords(area=LAT * LON, band=("lat", range(7))), grid=(7, 18))
    np.testing.assert_allclose(fine.lon, np.arange(0, 360, 20))
    assert fine.lon.units == "degrees_east" and set(fine.coords) == {"member", "lat", "lon", "band"}
    np.testing.assert_allclose(fine.sel(lon=LON.values), Y, atol=1e-12)


@pytest.mark.parametrize("times", [
    pd.date_range("1979-01-01", periods=30, freq="20min").values, pd.to_timedelta(6 * np.arange(30), "h").values,
    xr.date_range("2020-02-10", periods=30, calendar="360_day", use_cftime=True).values, np.arange(30) / 4])
@pytest.mark.parametrize("history", [1, 2])
def test_a_rollout_continues_the_times(times, history):
    u = drifting(times)
    model = opl.fit(u[:20], layout="sxy", history=history, ridge=1e-14)
    rollout = model.predict(u[20 - history:20], layout="sxy", steps=10)
    xr.testing.assert_allclose(rollout, u[20:], atol=1e-6)
    assert (rollout.name, rollout.attrs) == (u.name, u.attrs) and (rollout.time == u.time[20:]).all()


def test_no_prediction_keeps_a_time_that_is_not_its_own():
    u = drifting(pd.date_range("2020-01-01", periods=12))
    model = opl.fit(u[:-1], u[1:])
    xr.testing.assert_allclose(model.predict(u[:-1]), u[1:])
    rollout = model.predict(u[:3], steps=2)
    assert rollout.dims == ("input_time", "step", "lat", "lon") and (rollout.input_time.values == u.time[:3]).all()
    one = model.predict(u[4], layout="xy")
    assert "time" not in one.coords and one.input_time == u.time[4]
    again = model.predict(rollout[0], steps=2)
    assert again.dims == ("step", "step_2", "lat", "lon")


def test_a_data_sets_variables_are_channels(oplearn):
    data = xr.Dataset({"u": X, "v": field("v", member=X.member.values).transpose(..., "lat")})
    wanted = xr.Dataset({"p": (data.u + data.v).assign_attrs(units="Pa"), "q": data.u - data.v})
    for layout in None, "ncxy":
        model = opl.fit(data, wanted, layout=layout)
        predicted = model.predict(data[["v", "u"]].assign(other=data.u.member))
        xr.testing.assert_allclose(predicted, wanted)
        assert predicted.p.units == "Pa" and model.evaluate(data, wanted)["channels"][1]["name"] == "q"
    xr.testing.assert_allclose(opl.fit(data, wanted.q).predict(data), wanted[["q"]])
    xr.testing.assert_allclose(MODEL.predict(data.rename(u="forcing")), Y.to_dataset())
    with pytest.raises(opl.DataError, match=r"other\('member',\).*same dimensions"):
        opl.fit(data.assign(other=data.u.member), wanted)


def test_it_is_the_model_of_the_same_data_in_a_file(oplearn):
    u = xr.Dataset({name: drifting(pd.date_range("2020-01-01", periods=20), name) for name in "uv"})
    u.to_netcdf("u.nc")
    oplearn("fit", "u.nc:u,v", "--layout", "scxy", "--ridge", 1e-9, "-o", "m.npz")
    oplearn("predict", "m.npz", "u.nc:u,v", "--layout", "scxy", "--steps", 3, "-o", "next.nc")
    for model in opl.load("m.npz"), opl.fit(u, layout="scxy", ridge=1e-9):
        xr.testing.assert_allclose(model.predict(u, layout="scxy", steps=3), xr.load_dataset("next.nc"), atol=1e-9)
        model.predict(u, layout="scxy", steps=3, output="python.nc")
        xr.testing.assert_allclose(xr.load_dataset("python.nc"), xr.load_dataset("next.nc"), atol=1e-9)


def test_unlabelled_channels_are_the_inputs_only_if_they_are_fed_back():
    x = xr.concat([X, X.roll(member=1)], pd.Index(["u", "v"], name="part")).transpose("member", ...)
    model = opl.fit(x.values, x.values[:, ::-1], layout="ncxy")
    assert model.predict(x).dims == x.dims and "part" not in model.predict(x).coords
    assert list(model.predict(x, steps=2).part) == ["u", "v"]


def test_contradictions_are_caught():
    square = X[:, :, :7]
    model = opl.fit(square, square)
    for call in model.predict, lambda x: model.evaluate(x, square), lambda x: model.gradient(x, square):
        with pytest.raises(opl.DataError, match="transpose it"):
            call(square.transpose("member", "lon", "lat"))
        with pytest.raises(opl.DataError, match="reverse that axis"):
            call(square[:, ::-1])
    with pytest.warns(opl.DataWarning, match="is in m, but the training inputs were in unit of forcing"):
        model.predict(square.assign_attrs(units="m"))
    uneven = square.assign_coords(lat=LAT.values ** 3)
    with pytest.warns(opl.DataWarning, match="lat is unevenly spaced.* coordinates, as its entry for space axis 1"):
        opl.fit(uneven, uneven)


def test_spreads_and_gradients_are_labelled_too():
    noisy = Y + 0.01 * RANDOM.standard_normal(Y.shape)
    _, spread = MODEL.calibrate(X, noisy).predict(X, spread=True)
    assert spread.dims == X.dims and spread.units == "K" and "half-width" in spread.long_name
    gradient = MODEL.gradient(X, Y.transpose("lon", "member", "lat"))
    xr.testing.assert_allclose(gradient, 4 * X)
    assert gradient.attrs == {}
    data = xr.Dataset({"u": X, "v": X.roll(member=1)})
    xr.testing.assert_allclose(opl.fit(data, 3 * data).gradient(data, data[["v", "u"]]), 3 * data)


def test_masked_arrays_carry_their_masks():
    land = np.broadcast_to(RANDOM.random((7, 9)) < 0.2, X.shape)
    x = np.ma.masked_array(np.where(land, 1e20, X), land)
    model = opl.fit(x, 2 * x, basis="pca", map="linear", modes=12, uncentered=True)
    for result in model.predict(x), model.predict(x, steps=2)[:, 0], model.gradient(x, x):
        np.testing.assert_array_equal(result.mask, land)
        np.testing.assert_allclose(result.compressed(), 2 * x.compressed(), atol=1e-9)
    assert type(model.predict(x.filled(np.nan))) is np.ndarray
    assert not MODEL.predict(np.ma.masked_array(X)).mask.any()
