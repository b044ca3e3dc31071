"""Names, units and coordinates that contradict the other side, the model, or another file."""
import numpy as np
import pytest

from labelled import DAYS, LAT, LON, weather

SQUARE = weather(lon=LON[:6])


def with_units(data, units):
    return data.assign(t=data.t.assign_attrs(units=units))


def fit(oplearn, inputs, outputs, *flags, code=0):
    """What `fit` says on stderr."""
    return oplearn.run("fit", inputs, outputs, "--bias", "-o", "m.npz", *flags, code=code).stderr


@pytest.mark.parametrize("inputs, outputs", [("t", "p"), ("t[:-1]", "t[1:]"), ("t[:, ::2, ::2]", "t"),
                                             ("t,p[:-3]", "p[3:]")])
def test_data_that_agree_get_no_warning(oplearn, inputs, outputs):
    weather().to_netcdf("a.nc")
    names = f"a.nc:{inputs}", f"a.nc:{outputs}"
    assert fit(oplearn, *names) == ""
    for command in "eval", "check":
        assert oplearn.run(command, "m.npz", *names).stderr == ""


@pytest.mark.parametrize("outputs, words", [
    (SQUARE.transpose("time", "lon", "lat"), "(time, lon, lat), in another order"),
    (SQUARE.sortby("lat"), "reverse one with the slice ::-1"),
    (SQUARE.assign_coords(lon=SQUARE.lon + 90), "their points differ"),
    (SQUARE.isel(time=slice(None, None, -1)), "are not in step"),
    (SQUARE.assign_coords(time=DAYS + np.timedelta64(400, "D")), "nothing in common")])
def test_outputs_that_contradict_the_inputs_get_a_warning(oplearn, outputs, words):
    SQUARE.to_netcdf("in.nc")
    outputs.to_netcdf("out.nc")
    warning = fit(oplearn, "in.nc:t", "out.nc:p")
    assert words in warning and "in.nc:t" in warning and "out.nc:p" in warning


@pytest.mark.parametrize("flags", [[], ["--basis", "cosine"], ["--partial"]])
@pytest.mark.parametrize("later, code, words", [
    (SQUARE.transpose("time", "lon", "lat"), 1, "transpose it"),
    (SQUARE.sortby("lat"), 1, "reverse that axis"),
    (SQUARE.assign_coords(lon=SQUARE.lon + 90), 0, "at other positions"),
    (with_units(SQUARE, "degC"), 0, "is in degC, but the training inputs were in K")])
def test_data_that_contradict_the_model_are_refused_or_get_a_warning(oplearn, flags, later, code, words):
    SQUARE.to_netcdf("a.nc")
    later.to_netcdf("later.nc")
    fit(oplearn, "a.nc:t", "a.nc:p", *flags)
    if "--partial" in flags:
        oplearn("fit", "later.nc:t", "later.nc:p", "--bias", "--partial", "-o", "later.npz")
        assert words in oplearn.run("merge", "m.npz", "later.npz", "-o", "all.npz", code=code).stderr
        return
    for command in ["predict", "m.npz", "later.nc:t", "-o", "p.npy"], ["eval", "m.npz", "later.nc:t", "later.nc:p"]:
        assert words in oplearn.run(*command, code=code).stderr


def test_channels_in_another_order_are_refused(oplearn):
    SQUARE.to_netcdf("a.nc")
    fit(oplearn, "a.nc:t,p", "a.nc:t")
    assert "p as channel 1, but the training inputs were t,p" in oplearn.error("eval", "m.npz", "a.nc:p,t", "a.nc:t")


def test_another_lead_than_in_training_gets_a_warning(oplearn):
    SQUARE.to_netcdf("a.nc")
    fit(oplearn, "a.nc:t[:-1]", "a.nc:t[1:]")
    assert "is 2 ahead" in oplearn.run("eval", "m.npz", "a.nc:t[:-2]", "a.nc:t[2:]").stderr


def test_a_layout_that_takes_time_for_space_gets_a_warning(oplearn):
    SQUARE.transpose("lat", "lon", "time").to_netcdf("a.nc")
    assert "takes lat for samples and time for space" in fit(oplearn, "a.nc:t", "a.nc:p")
    assert fit(oplearn, "a.nc:t", "a.nc:p", "--layout", "xyn") == ""


def test_uneven_coordinates_get_a_warning_until_they_are_given(oplearn):
    weather(lat=LAT ** 3 / 2500).to_netcdf("a.nc")
    flags = "--basis", "legendre,fourier", "--modes", 2
    assert "give its positions with --coordinates 1=FILE:lat" in fit(oplearn, "a.nc:t", "a.nc:p", *flags)
    assert fit(oplearn, "a.nc:t", "a.nc:p", *flags, "--coordinates", "1=a.nc:lat") == ""
    assert fit(oplearn, "a.nc:t", "a.nc:p", "--basis", "pca") == ""


LATE = SQUARE.isel(time=slice(10, None))


@pytest.mark.parametrize("second, code, words", [
    (LATE, 0, ""),
    (LATE.transpose("time", "lon", "lat"), 1, "in another order"),
    (LATE.sortby("lat"), 1, "reverse one of them"),
    (LATE.assign_coords(lon=LATE.lon + 90), 0, "have different coordinates in lon"),
    (with_units(LATE, "degC"), 0, "is in K but part2.nc in degC"),
    (SQUARE.isel(time=slice(5, 15)), 0, "does not start after")])
def test_joined_files_are_compared(oplearn, second, code, words):
    SQUARE.isel(time=slice(10)).to_netcdf("part1.nc")
    second.to_netcdf("part2.nc")
    said = fit(oplearn, "part?.nc:t[:-1]", "part?.nc:t[1:]", code=code)
    assert words in said and bool(said) == bool(words)


@pytest.mark.parametrize("points, coarse, fine", [("centered", LON + 22.5, np.arange(16) * 22.5 + 11.25),
                                                  ("closed", LON, np.arange(15) * 22.5)])
def test_grids_that_the_kind_of_points_would_shift_get_a_warning(oplearn, points, coarse, fine):
    weather(lon=coarse).to_netcdf("coarse.nc")
    weather(lon=fine).to_netcdf("fine.nc")
    for flags in [], ["--points", points]:
        said = [fit(oplearn, "coarse.nc:t", "fine.nc:t", *flags)]
        fit(oplearn, "coarse.nc:t", "coarse.nc:t", *flags)
        said.append(oplearn.run("predict", "m.npz", "fine.nc:t", "-o", "p.npy").stderr)
        assert all(text == "" if flags else f"fit with --points {points}" in text for text in said), said


def test_dates_are_compared_under_any_name(oplearn):
    SQUARE.to_netcdf("a.nc")
    SQUARE.rename(time="valid_time").to_netcdf("b.nc")
    assert "not in step" in fit(oplearn, "b.nc:t[::-1]", "a.nc:t")


@pytest.mark.parametrize("renaming, array, words", [
    ({"t": "t_test", "lat": "latitude"}, "t_test", ""), ({"t": "test_t"}, "test_t", ""),
    ({"t": "tp"}, "tp", "variable tp where the training inputs had t"),
    ({"lat": "depth"}, "t", "dimension depth where the training inputs had lat")])
def test_other_names_than_in_training_get_a_warning(oplearn, renaming, array, words):
    bare = SQUARE.drop_vars(["lat", "lon"])
    bare.to_netcdf("a.nc")
    bare.rename(renaming).to_netcdf("b.nc")
    fit(oplearn, "a.nc:t", "a.nc:p")
    said = oplearn.run("predict", "m.npz", f"b.nc:{array}", "-o", "p.npy").stderr
    assert words in said and bool(said) == bool(words)


@pytest.mark.parametrize("kind", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_channels_that_strings_name_must_keep_their_order(oplearn, kind):
    for name, order in ("a.nc", ["t", "p"]), ("b.nc", ["p", "t"]):
        SQUARE[order].to_array(name="state").to_netcdf(name, format=kind)
    fit(oplearn, "a.nc", "a.nc", "--layout", "cnxy")
    assert "has p as channel 1, but the training inputs had it as channel 2" in oplearn.error(
        "predict", "m.npz", "b.nc", "-o", "p.nc")
    assert oplearn.run("predict", "m.npz", "b.nc[::-1]", "-o", "p.nc").stderr == ""
