"""Stores a small model of every basis and map, with what the command that fitted it predicts.

Run it once for each release, with that release's command, and commit the folder:

    python3 tests/released/record.py PATH/TO/oplearn tests/released/COMMIT
"""
import json
import os
import pathlib
import subprocess
import sys
import tempfile

import numpy as np

NETWORK = "--width 4 --epochs 30 --learning-rate 0.02"
MAPS = {"linear": "--bias", "mlp": NETWORK, "multi-index": f"{NETWORK} --depth 1"}
BASES = {"fourier": "--modes 1", "sine": "--modes 2", "cosine": "--modes 1", "legendre": "--modes 1",
         "grid": "--train-grid 3x2", "pca": "--modes 4"}
MODELS = {
    **{f"{basis}-{name}": f"--basis {basis} {size} --map {name} {extra}"
       for basis, size in BASES.items() for name, extra in MAPS.items()},
    "multiplier": "",
    "multiplier-settings": "--modes 1 --bias --bound 0.7 --ridge 0.01 --rcond 0 --points closed,centered",
    "multiplier-auto": "--modes auto --ridge auto --train-grid 3x4",
    "multiplier-sgd": "--solver sgd --epochs 5",
    "fourier-diagonal": "--augment flip --rcond 0",
    "sine-diagonal": "--basis sine --points centered --bound 0.7",
    "cosine-diagonal": "--basis cosine --points closed --bias --ridge 0.01",
    "mixed-coordinates": "--basis fourier,legendre --modes 1,2 --coordinates 2=data.npz:positions --output-basis pca",
    "pca-shared": "--basis pca --energy 0.9 --uncentered --encoder-share 0.4 --augment shift,flip",
    "mlp-pruned": f"--basis pca --modes 3 --map mlp {NETWORK} --nonzeros 30 --weight-bound 0.8 --clip 0.5 --loss mse",
    "multi-index-directions": f"--basis pca --modes 3 --map multi-index {NETWORK} --index-dim 2 --validation 0.25",
}
# The training grid, and a finer one on both sides.
PREDICTIONS = {"same": "data.npz:new", "finer": "data.npz:finer --points centered --grid 7x5"}


def save_data():
    random = np.random.default_rng(1)
    x, new = random.standard_normal((16, 2, 6, 4)), random.standard_normal((1, 2, 6, 4))
    y = np.roll(x[:, :1], 1, 2) + 0.3 * x[:, 1:] ** 2
    np.savez("data.npz", x=x, y=y, new=new, finer=random.standard_normal((1, 2, 9, 8)),
             positions=np.array([0.05, 0.3, 0.45, 0.9]))


def record(command, scratch):
    def run(line):
        return subprocess.run([command, *line.split()], check=True, stdout=subprocess.PIPE).stdout

    save_data()
    fit = "fit data.npz:x data.npz:y --layout ncxy --quiet"
    for name, options in MODELS.items():
        run(f"{fit} {options} -o {name}.npz")
    run(f"{fit} --partial --modes 1 --bias --ridge 0.01 --rcond 0 -o statistics.npz")
    run("merge statistics.npz -o merged.npz")
    predicted = {}
    for name in [*MODELS, "merged"]:
        for grid, inputs in PREDICTIONS.items():
            run(f"predict {name}.npz {inputs} -o {scratch}/y.npy")
            predicted[f"{name} {grid}"] = np.load(f"{scratch}/y.npy")
        assert json.loads(run(f"check {name}.npz data.npz:x data.npz:y --json"))["passed"]
    np.savez_compressed("predicted.npz", **predicted)


if __name__ == "__main__":
    program = pathlib.Path(sys.argv[1]).resolve()
    os.mkdir(sys.argv[2])
    os.chdir(sys.argv[2])
    with tempfile.TemporaryDirectory() as folder:
        record(program, folder)
