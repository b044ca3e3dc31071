# %% [markdown]
# # From an xarray data set to a forecast
#
# Run it as `python3 forecast.py`, or a cell at a time in Jupyter or VS Code. There the model and its errors show
# themselves as a table and a picture.

# %%
import numpy as np
import xarray as xr

import oplearn

# %% [markdown]
# Runs of the chaotic Kuramoto-Sivashinsky equation stand in for `xr.open_dataset("runs.nc")`.

# %%
_, states = oplearn.generate("kuramoto-sivashinsky", samples=30, grid=64, steps=40, seed=1)
data = xr.Dataset({"u": (("run", "time", "x"), states, {"units": "m s-1"})},
                  {"run": np.arange(30), "time": np.datetime64("2030-01-01", "ns") + np.arange(41).astype("m8[h]"),
                   "x": ("x", np.arange(64) / 2, {"units": "m"})})
train, test = data.sel(run=slice(0, 24)), data.sel(run=slice(25, None))

# %% [markdown]
# The layout says what the dimensions are: runs are samples (n), times are steps (s), and x is space.

# %%
model = oplearn.fit(train, layout="nsx", map="fno", modes=16, epochs=10)
model

# %% [markdown]
# From the first state of each new run, the model steps on by itself. The result has the times that follow.

# %%
forecast = model.predict(test.isel(time=[0]), steps=40)
error = np.sqrt(((forecast.u - test.u) ** 2).mean(["run", "x"])) / test.u.std()
for time in "2030-01-01T01", "2030-01-01T12", "2030-01-02T16":
    print(f"error at {time}:00: {100 * error.sel(time=time).item():.2f}% of the spread of u")

# %% [markdown]
# The picture shows how the rollout's error grows, and the median and the worst of the single steps.

# %%
errors = model.evaluate(test, steps=40, plot="forecast.svg")
errors
