"""What `fit --auto` finds out about operators whose structure is known."""
import numpy as np
import pytest
from auto_cases import Search, blurred, fields, noise_like, steepened


def test_an_exact_multiplier_ends_the_search(oplearn):
    x = fields(40, 15)
    search = Search(oplearn, x, blurred(x), 20)
    assert (search.found["ending"], search.maps, search.found["periodic"]) == ("exact", {"diagonal"}, [True])
    assert search.test["relative_l2"] < 1e-12


def test_noise_ends_the_search_before_any_network(oplearn):
    x = fields(500, 15)
    search = Search(oplearn, x, blurred(x) + noise_like(x, 0.1), 300)
    assert (search.found["ending"], search.model["map"]) == ("noise", "diagonal") and "fno" not in search.maps
    assert search.test["mse"] == pytest.approx(0.01, rel=0.06)


def test_a_weak_nonlinearity_is_not_taken_for_noise(oplearn):
    x = fields(400, 15)
    search = Search(oplearn, x, blurred(x) + 0.02 * x ** 2, 300)
    assert search.found["ending"] != "noise" and search.test["relative_l2"] < 0.005


def test_an_error_is_not_called_noise_unless_a_kernel_was_tried(oplearn):
    x = np.random.default_rng(0).uniform(-1, 1, size=(300, 2))
    search = Search(oplearn, x, 1 + np.sin(3 * x[:, :1]) * x[:, 1:], 200, "--layout", "nc", "--map", "linear")
    assert search.found["ending"] == "complete"


def test_little_effort_does_not_make_an_error_noise(oplearn):
    x = noise_like(np.empty((60, 64)), 1)
    assert Search(oplearn, x, np.tanh(2 * x), 40, "--effort", 0.001).found["ending"] == "complete"


@pytest.mark.parametrize("basis, points, wave, places", [
    ("sine", "closed", np.sin, np.linspace(0, 1, 33)),
    ("cosine", "centered", np.cos, (np.arange(32) + 0.5) / 32),
])
def test_walls_get_their_basis_and_points(oplearn, basis, points, wave, places):
    orders = np.arange(1, 25)
    waves, codes = wave(np.pi * np.outer(orders, places)), noise_like(np.empty((30, 24)), 1) / orders
    search = Search(oplearn, codes @ waves, codes / orders ** 2 @ waves, 15)
    assert f"--basis {basis}" in search.flags and f"--points {points}" in search.flags
    assert search.test["relative_l2"] < 1e-10


def test_a_repeated_end_is_found(oplearn):
    x, ends = fields(40, 15), np.arange(16) % 15
    search = Search(oplearn, x[:, ends], blurred(x)[:, ends], 20)
    assert search.flags == "--map diagonal --points closed" and search.test["relative_l2"] < 1e-12


def test_an_end_that_only_the_outputs_repeat_is_found(oplearn):
    x = fields(40, 15)
    search = Search(oplearn, x, blurred(x)[:, np.arange(16) % 15], 20)
    assert search.flags == "--map diagonal --points periodic --output-points closed"
    assert search.test["relative_l2"] < 1e-12


def test_a_varying_coefficient_gets_a_matrix(oplearn):
    x = fields(80, 15)
    search = Search(oplearn, x, blurred(x) * (2 + np.sin(np.arange(15) * 2 * np.pi / 15)), 60)
    assert search.model["map"] == "linear" and search.test["relative_l2"] < 1e-6


@pytest.mark.parametrize("operator, holding", [
    (steepened, {"shift": True, "flip": False}),
    (lambda x: blurred(x) ** 2, {"shift": True, "flip": True}),
    (lambda x: blurred(x) ** 2 + 2 * np.sin(np.arange(16) * np.pi / 8), {"shift": False, "flip": False}),
])
def test_only_the_symmetries_that_hold_are_used(oplearn, operator, holding):
    x = fields(300, 16)
    search = Search(oplearn, x, operator(x), 250, "--map", "kernel", "--effort", 0.1)
    assert search.symmetries == holding
    assert ("shift" in search.flags) == holding["shift"] and ("flip" not in search.flags or holding["flip"])


def test_a_model_that_explains_little_brings_in_no_mirror_images(oplearn):
    x = fields(60, 16)
    search = Search(oplearn, x, np.roll(steepened(x), 4, 1) + noise_like(x, 3), 40, "--map", "mlp", "--effort", 0.03)
    assert not search.symmetries and not any("flip" in c["augment"] for c in search.model["candidates"])


def test_a_small_channel_counts_as_much_as_a_large_one(oplearn):
    x = fields(300, 16)
    y = np.stack([1e3 * blurred(x), 1e-3 * steepened(x)], axis=1)
    search = Search(oplearn, x[:, None], y, 250, "--layout", "ncx")
    assert max(channel["relative_l2"] for channel in search.test["channels"]) < 0.05


def test_a_network_wins_where_kernels_lack_samples(oplearn):
    x = noise_like(np.empty((60, 64)), 1)
    search = Search(oplearn, x, np.tanh(2 * x), 40, "--effort", 0.03)
    kernels = [c["relative_l2"] for c in search.model["candidates"] if c["map"] == "kernel"]
    assert search.model["map"] == "fno" and search.test["relative_l2"] < 0.5 * min(kernels)


def test_a_table_is_searched_too(oplearn):
    x = np.random.default_rng(0).uniform(size=(300, 3))
    search = Search(oplearn, x, 2 + np.sin(3 * x[:, 0] * x[:, 1]), 200, "--layout", "nc", "--output-layout", "n")
    assert search.model["map"] == "kernel" and search.test["relative_l2"] < 0.01


@pytest.mark.parametrize("coverage", [0.9, 0.7])
def test_the_expected_error_and_the_bands_hold_on_fresh_samples(oplearn, coverage):
    x = fields(1400, 16)
    search = Search(oplearn, x, blurred(x) + noise_like(x, np.linspace(0.02, 0.2, 16)), 400, "--coverage", coverage,
                    "--effort", 1, "--map", "diagonal")
    assert search.found["expected"]["relative_l2"] == pytest.approx(search.test["relative_l2"], rel=0.2)
    assert search.test["coverage"] == pytest.approx(coverage, abs=0.03)


def test_missing_points_and_parameters_reach_every_trial(oplearn):
    x, gains = fields(260, 16), np.linspace(1, 2, 260)[np.random.default_rng(0).permutation(260)]
    y = gains[:, None] * blurred(x)
    y[:, 3] = np.nan
    np.savez("d.npz", x=x, y=y, p=gains)
    names = [["d.npz:x" + part, "d.npz:y" + part, "--parameters", "d.npz:p" + part] for part in ("[:200]", "[200:]")]
    oplearn("fit", *names[0], "--auto", "--effort", 0.003, "-o", "m.npz")
    assert oplearn.json("eval", "m.npz", *names[1])["relative_l2"] < 0.02
