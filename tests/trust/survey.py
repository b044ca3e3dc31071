"""Measures the figures of docs/trust.md: python3 tests/trust/survey.py [DATA_FOLDER]"""
import pathlib
import sys

import numpy as np
import oplearn
from trust_problems import fields, heavy_pairs, inside, noisy_pairs, table_pairs, unfamiliar


def generated_coverage(rng):
    print("coverage of 1000 fresh samples: mean (deviation) over 100 calibrations on 9, 30, 100 and 300")
    for name, pairs, options in [("noise", noisy_pairs, {}), ("amplitudes", heavy_pairs, {"modes": 5}),
                                 ("kernel", table_pairs, {"layout": "nc", "output_layout": "nx", "map": "kernel"})]:
        model = oplearn.fit(*pairs(rng, 100), **options)
        fresh = pairs(rng, 1000)
        found = [[inside(model.calibrate(*pairs(rng, count)), *fresh).mean() for _ in range(100)]
                 for count in (9, 30, 100, 300)]
        print(f"{name:12}", *(f"{np.mean(row):.3f} ({np.std(row):.3f})" for row in found), sep="  ")


def generated_alarms(rng):
    print("% named: mean (fits above 1%) over 100 fits to 30, 80 and 1000 samples; and the mean for changed ones")
    eightfold, beyond = (lambda x: 8 * x), (lambda x: x + [2, 0])
    for name, draw, change, layout in [
            ("gaussian", lambda n: fields(rng, n), eightfold, "nx"),
            ("one mode", lambda n: fields(rng, n, decay=6), eightfold, "nx"),
            ("log-normal", lambda n: heavy_pairs(rng, n)[0], eightfold, "nx"),
            ("student 3", lambda n: (fields(rng, n) + 1) * rng.standard_t(3, (n, 1)), eightfold, "nx"),
            ("uniform", lambda n: rng.uniform(size=(n, 2)), beyond, "nc"),
            ("normal", lambda n: rng.standard_normal((n, 5)), lambda x: x + [10, 0, 0, 0, 0], "nc"),
            ("log-uniform", lambda n: 100 ** rng.uniform(-1, 0, (n, 2)), lambda x: x + [4, 0], "nc")]:
        print(f"{name:12}", end="")
        fresh = draw(1000)
        linear = oplearn.fit(fresh[:50], fresh[:50], layout=layout)
        for count in (30, 80, 1000):
            # A calibration records its inputs as a nonlinear fit would, and is quicker.
            models = [linear.calibrate(x, x) for x in (draw(count) for _ in range(100))]
            usual = [unfamiliar(model, fresh) / 10 for model in models]
            changed = [unfamiliar(model, change(fresh[:100])) for model in models]
            print(f"  {np.mean(usual):.2f} ({np.sum(np.array(usual) > 1):2}) {np.mean(changed):3.0f}", end="")
        print()


def public_problems(folder):
    def load(name):
        return np.load(folder / name)

    burgers, darcy, small = load("pde/burgers.npz"), load("pde/darcy.npz"), load("darcy/darcy_train_16.npz")
    yield "burgers, multiplier", burgers["x"], burgers["y"], {}
    yield "burgers, kernel", burgers["x"], burgers["y"], {"map": "kernel"}
    yield "darcy 43, linear", darcy["x"][:, ::2, ::2], darcy["y"][:, ::2, ::2], {
        "basis": "pca", "map": "linear", "bias": True, "modes": 64, "points": "closed"}
    yield "darcy 16, fno", small["x"], small["y"], {"map": "fno", "epochs": 5}
    yield "kuramoto, kernel", load("pde/kuramoto.npy"), None, {"map": "kernel", "layout": "nsx"}


def public_figures(folder):
    print("thirds to fit, calibrate and test: coverage, samples named, % named at 8 times the size, powers")
    for name, x, y, options in public_problems(folder):
        fit, held, test = zip(np.array_split(x, 3), [None] * 3 if y is None else np.array_split(y, 3))
        model = oplearn.fit(*fit, **options).calibrate(*held)
        x, y = test if y is not None else (test[0][:, :-1].reshape(-1, 1, 64), test[0][:, 1:].reshape(-1, 64))
        powers = [round(model.settings["bands"][cue]["power"], 2) for cue in ("size", "distance")]
        print(f"{name:20}{inside(model, x, y).mean():.3f}  {unfamiliar(model, x)} of {len(x)}",
              f"{100 * unfamiliar(model, 8.0 * x) / len(x):.0f}", powers, sep="  ")


if __name__ == "__main__":
    generated_coverage(np.random.default_rng(0))
    generated_alarms(np.random.default_rng(0))
    if len(sys.argv) > 1:
        public_figures(pathlib.Path(sys.argv[1]))
