"""What `fit --auto` promises of any search: its options, report, flags and refusals."""
import pathlib
import signal
import subprocess
import time

import numpy as np
import oplearn as package
import pytest
from auto_cases import Search, blurred, fields, noise_like, steepened

X = fields(260, 16)
QUICK = ["--auto", "--effort", 0.003, "--threads", 1]


def predictions(oplearn, model):
    oplearn("predict", model, "d.npz:x", "-o", "y.npy")
    return np.load("y.npy")


@pytest.mark.parametrize("y, flags", [
    (blurred(X) + noise_like(X, 0.1), ""),
    (steepened(X), ""),
    (steepened(X), "--map fno --seed 5 --width 4"),
    (steepened(X), "--map mlp --layout nx"),
], ids=["noise", "nonlinear", "fno", "mlp"])
def test_the_flags_fit_the_same_model(oplearn, y, flags):
    search = Search(oplearn, X, y, 220, *flags.split())
    oplearn("fit", *search.training, *search.model["flags"], "-o", "direct.npz")
    np.testing.assert_array_equal(predictions(oplearn, "direct.npz"), predictions(oplearn, "m.npz"))
    assert oplearn.json("check", "m.npz", *search.training)["passed"]


@pytest.mark.parametrize("flags, maps", [("--map kernel", {"kernel"}), ("--map fno --epochs 3", {"fno"}),
                                         ("--basis pca --modes 5", {"diagonal", "linear", "kernel", "mlp"})])
def test_given_options_stay_fixed(oplearn, flags, maps):
    search = Search(oplearn, X, steepened(X), 220, *flags.split())
    given = flags.split()[::2]
    assert search.maps <= maps and not any(set(given) & set(c["flags"]) for c in search.model["candidates"])
    assert all(0 < c["held_out_samples"] <= 220 for c in search.model["candidates"])
    assert all(f"{flag} {value}" in search.flags for flag, value in zip(given, flags.split()[1::2]))


def test_the_choice_does_not_depend_on_the_threads(oplearn):
    searches = [Search(oplearn, X, steepened(X), 220, "--threads", threads) for threads in (1, 2)]
    one, two = ([c["flags"] for c in search.model["candidates"]] for search in searches)
    assert one == two and searches[0].flags == searches[1].flags


def test_the_same_seed_gives_the_same_bytes_and_another_seed_other_trials(oplearn):
    found = []
    for seed in (1, 1, 2):
        search = Search(oplearn, X, steepened(X), 220, "--seed", seed)
        found.append((pathlib.Path("m.npz").read_bytes(), search.model["candidates"]))
    assert found[0] == found[1] and found[0][1] != found[2][1]


def test_more_effort_trains_for_longer(oplearn):
    short, long = (Search(oplearn, X, steepened(X), 220, "--map", "mlp", "--effort", effort).model["candidates"][0]
                   for effort in (0.003, 0.012))
    epochs = [int(c["flags"][c["flags"].index("--epochs") + 1]) for c in (short, long)]
    assert epochs[1] > 2 * epochs[0]


def test_the_report_is_short_and_info_repeats_it(oplearn):
    search = Search(oplearn, X, steepened(X), 220)
    text = oplearn("info", "m.npz")
    winners = [line for line in text.splitlines() if line.startswith("*")]
    assert len(text.splitlines()) < 25 and len(winners) == 1 and search.flags in winners[0]
    assert f"flags     {search.flags}\n" in text and "flip fails" in text
    assert f"expected  relative_l2 {search.found['expected']['relative_l2']:.3g}" in text
    assert text.split("tried")[1] in oplearn("fit", *search.training, *QUICK, "-o", "m.npz")


def test_a_plain_fit_points_to_it_only_when_much_is_unexplained(oplearn):
    np.savez("d.npz", x=X, linear=blurred(X) + noise_like(X, 0.01), nonlinear=steepened(X))

    def is_pointed(y, *flags):
        return "--auto" in oplearn.run("fit", "d.npz:x", f"d.npz:{y}", *flags, "-o", "m.npz").stderr

    assert is_pointed("nonlinear") and not is_pointed("linear")
    assert not any(is_pointed("nonlinear", *flags) for flags in (["--quiet"], ["--map", "linear"], QUICK))


@pytest.mark.parametrize("flags, code, message", [
    ("--auto --backend ref", 2, "--backend ref is for one"),
    ("--auto --checkpoint run.npz", 2, "--checkpoint is for one"),
    ("--auto --partial", 2, "--auto"),
    ("--effort 2", 2, "--auto"),
    ("--coverage 0.5", 2, "--auto"),
    ("--auto --effort -1", 2, "--effort"),
    ("--auto --coverage 0.999", 1, "needs at least 999"),
    ("--auto --map kernel --epochs 3", 2, "--epochs"),
    ("--auto --modes 3,3", 1, "modes"),
    ("--auto --width 8 --kernel matern", 2, "no model takes all these options"),
    ("--auto --unroll 2", 2, "trajector"),
    ("--auto --map fno --coverage 0.99", 1, "give at least 297 samples"),
])
def test_refusals_name_the_cause(oplearn, flags, code, message):
    np.savez("d.npz", x=X, y=X)
    assert message in oplearn.error("fit", "d.npz:x", "d.npz:y", *flags.split(), "-o", "m.npz", code=code)
    assert not pathlib.Path("m.npz").exists()


def test_networks_are_left_out_if_they_cannot_give_the_coverage(oplearn):
    np.savez("d.npz", x=X[:40], y=steepened(X[:40]))
    done = oplearn.run("fit", "d.npz:x", "d.npz:y", *QUICK, "--coverage", 0.95, "-o", "m.npz")
    assert "no network was tried" in done.stderr and "at least 57 samples" in done.stderr
    assert oplearn.json("info", "m.npz")["bands"]["coverage"] == 0.95


def test_an_mlp_is_tested_on_samples_that_its_bases_did_not_see(oplearn):
    """Components of 30 rough fields hold those fields whole, and little of any other."""
    x = noise_like(np.empty((230, 64)), 1)
    search = Search(oplearn, x, x, 30, "--map", "mlp", "--effort", 0.03)
    assert search.found["expected"]["relative_l2"] > search.test["relative_l2"] and "--validation" not in search.flags


def test_a_value_that_is_not_finite_is_named(oplearn):
    x = X.copy()
    x[207, 3] = np.inf
    np.savez("d.npz", x=x, y=X)
    assert "sample 207" in oplearn.error("fit", "d.npz:x", "d.npz:y", "--auto", "-o", "m.npz")


def test_few_samples_give_a_model_without_bands_and_one_sample_an_error(oplearn):
    np.savez("d.npz", x=X, y=blurred(X))
    done = oplearn.run("fit", "d.npz:x[:4]", "d.npz:y[:4]", *QUICK, "-o", "m.npz")
    assert "need 9 held-out samples where it had 4" in done.stderr and "bands" not in oplearn.json("info", "m.npz")
    assert "--auto" in oplearn.error("fit", "d.npz:x[:1]", "d.npz:y[:1]", "--auto", "-o", "m.npz")


@pytest.mark.parametrize("value", [0, 3])
def test_constant_outputs_are_learned(oplearn, value):
    assert Search(oplearn, X, np.full_like(X, value), 220).test["mse"] < 1e-20


def test_trajectories_keep_their_history(oplearn):
    states = [X[:30], np.roll(X[30:60], 1, 1)]
    for _ in range(6):
        states.append(blurred(states[-1]) - 0.5 * states[-2])
    np.save("u.npy", np.stack(states, axis=1))
    model = oplearn.json("fit", "u.npy[:20]", "--layout", "nsx", "--history", 2, *QUICK, "-o", "m.npz")
    assert "--history 2" in " ".join(model["flags"])
    assert max(oplearn.json("eval", "m.npz", "u.npy[20:]", "--steps", 4)["steps"]) < 1e-4


def test_python_gets_keywords_that_fit_the_same_model():
    model = package.fit(X[:220], steepened(X[:220]), auto=True, effort=0.003, threads=1)
    direct = package.fit(X[:220], steepened(X[:220]), **model.settings["auto"]["keywords"])
    predicted, spread = model.predict(X[220:], spread=True)
    np.testing.assert_array_equal(direct.predict(X[220:]), predicted)
    assert np.all(spread > 0)


def catches_interrupt(process):
    status = pathlib.Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("SigCgt:")[1].split()[0], 16) >> (signal.SIGINT - 1) & 1


def processor_ticks(process):
    return int(pathlib.Path(f"/proc/{process.pid}/stat").read_text().split()[13])


def test_an_interrupted_search_saves_its_best_model(oplearn):
    np.savez("d.npz", x=X, y=steepened(X))
    with subprocess.Popen([oplearn.path, "fit", "d.npz:x", "d.npz:y", "--auto", "--map", "fno", "--effort", "1000",
                           "--threads", "1", "--quiet", "-o", "m.npz"], stderr=subprocess.PIPE, text=True) as process:
        while not catches_interrupt(process):
            time.sleep(0.01)
        start = processor_ticks(process)
        while processor_ticks(process) < start + 100:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert "m.interrupted-1.npz" in process.communicate()[1] and process.returncode == 130
    assert oplearn.json("info", "m.interrupted-1.npz")["auto"]["ending"] == "interrupted"
