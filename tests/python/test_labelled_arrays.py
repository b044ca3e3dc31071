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
    with pytest.warns(opl.DataWarning, match="lat is unevenly spaced.*coordinates, as its entry for space axis 1"):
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


def test_parameters_in_another_order_are_caught(oplearn):
    numbers = xr.Dataset({name: ("member", RANDOM.random(12)) for name in ("nu", "f")}, {"member": X.member})
    opl.fit(X, Y + numbers.nu, parameters=numbers, map="linear").save("m.npz")
    model = opl.load("m.npz")
    numbers.to_netcdf("p.nc")
    np.testing.assert_array_equal(model.predict(X, parameters="p.nc:nu,f"), model.predict(X, parameters=numbers))
    for call in model.predict, lambda x, **p: model.evaluate(x, Y, **p), lambda x, **p: model.gradient(x, Y, **p):
        for swapped in numbers[["f", "nu"]], "p.nc:f,nu", numbers.to_dataframe()[["f", "nu"]]:
            with pytest.raises(opl.DataError, match="has f as parameter 1, but .* as parameter 2"):
                call(X.values, parameters=swapped)
    for index in X.member.values, pd.date_range("2020-01-01", periods=12):
        x, rows = X.assign_coords(member=index), numbers.assign_coords(member=index)
        model.predict(x, parameters=rows)
        with pytest.warns(opl.DataWarning, match="differ in member at entry 0"):
            model.predict(x, parameters=rows.isel(member=slice(None, None, -1)))


def test_a_rollout_never_swaps_variables(oplearn):
    x = xr.Dataset({"u": X, "v": X.roll(member=1)})
    y = xr.Dataset({"v": 3 * x.v, "u": 2 * x.u})
    xr.testing.assert_allclose(opl.fit(x, y).predict(x, steps=2).u.isel(step=1, drop=True), 4 * x.u)
    x.to_netcdf("x.nc")
    with pytest.raises(opl.DataError, match="v is channel 1 of the model's outputs and 2 of its inputs"):
        opl.fit("x.nc:u,v", "x.nc:v,u").predict(x, steps=2)


def test_points_samples_and_columns_that_strings_name_are_compared():
    stations = xr.DataArray(X[:, 0, :3].values, {"run": X.member.values, "station": ["Oslo", "Bern", "Rome"]})
    model = opl.fit(stations, stations, layout="np")
    with pytest.raises(opl.DataError, match="has Bern as point 1, but the training inputs had it as point 2"):
        model.predict(stations.sortby("station"))
    with pytest.warns(opl.DataWarning, match="run m2 is paired with m10"):
        opl.fit(stations, stations.sortby("run"), layout="np", map="linear")
    opl.fit(stations[:-1], stations[1:], layout="np", map="linear")
    table = stations.to_pandas().assign(wet=np.arange(12) > 4)
    model = opl.fit(table, table.Oslo + table.wet, layout="nc")
    np.testing.assert_allclose(model.predict(table.convert_dtypes()), table.Oslo + table.wet, atol=1e-9)
    with pytest.raises(opl.DataError, match="reorder them"):
        model.predict(table.iloc[:, ::-1])


def test_coordinates_that_the_outputs_did_not_share_are_renamed():
    x, y = X.assign_coords(level=500, height=2), Y.assign_coords(level=850, height=2)
    assert set(opl.fit(x, y).predict(x).coords) == {*X.coords, "input_level", "height"}
    runs = xr.concat([X, Y], pd.Index(pd.date_range("2020-01-01", periods=2), name="time"))
    x, y = (runs.isel(time=[t]).stack(case=("member", "time")).transpose("case", ...) for t in range(2))
    predicted = opl.fit(x, y).predict(x)
    assert "time" not in predicted.coords and (predicted.input_time.values == x.time.values).all()


def test_weights_in_another_order_are_refused():
    times = pd.date_range("2020-01-01", periods=12)
    x, y = X.assign_coords(member=times), Y.assign_coords(member=times)
    for name in y.dims:
        with pytest.raises(opl.DataError, match=f"weights have {name} in another order"):
            MODEL.gradient(x, y.isel({name: slice(None, None, -1)}))


def test_the_file_behind_an_object_is_not_overwritten(oplearn):
    X.to_netcdf("x.nc")
    np.save("x.npy", X)
    with xr.open_dataset("x.nc") as data:
        for x, name in (data, "x.nc"), (data.forcing[:2], "x.nc"), (np.load("x.npy", mmap_mode="r")[:2], "x.npy"):
            with pytest.raises(opl.ArgumentError, match="also an input"):
                MODEL.predict(x, output=name)


def test_a_data_set_suits_a_loaded_accumulator_and_a_weighted_score(oplearn):
    data = xr.Dataset({"u": X, "v": X.roll(member=1)})
    accumulator = opl.Accumulator(layout="ncxy")
    accumulator.add(data, data)
    accumulator.save("part.npz")
    loaded = opl.Accumulator.load("part.npz")
    loaded.add(data[["v", "u"]], data)
    xr.testing.assert_allclose(loaded.solve().predict(data), data)
    estimator = opl.OperatorRegressor().fit(data, data)
    assert estimator.score(data, 2 * data, sample_weight=np.ones(12)) == pytest.approx(-0.5)
    with pytest.raises(opl.DataError, match="add a c to the layout 'sxy'"):
        opl.fit(data, layout="sxy")
