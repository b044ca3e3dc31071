"""oplearn bound, against the theorems written out again."""
import numpy as np
import pytest

PROBLEM = ["--axes", 2, "--norm", 1.5, "--bound", 2]
TERMS = ["statistical", "discretization", "truncation"]


def upper_terms(d, s, B, C, n, N, K):
    return 8 * B**2 * (C + 1) ** 2 * np.array([n**-0.5, 2**s * np.sqrt(np.pi**d) / N**s, K ** (-2.0 * s)])


def weight(m, s):
    return sum((2 * np.pi * m) ** (2 * k) for k in range(s + 1))


@pytest.mark.parametrize("d, s, B, C, n, N, K",
                         [(1, 1, 1, 1, 2, 64, 10), (3, 2, 0.5, 4, 900, 7, 3), (4, 5, 3, 1, 1, 9, 2)])
def test_terms_follow_the_theorems(oplearn, d, s, B, C, n, N, K):
    report = oplearn.json("bound", "--axes", d, "--smoothness", s, "--norm", B, "--bound", C, "--samples", n,
                          "--grid", N, "--modes", K)
    bracket = np.array([1 / (8 * n), 2 * (1 - (2 / 3) ** n) / N ** (2 * s), 1 / (K + 2) ** (2 * s)])
    for name, terms in ("upper", upper_terms(d, s, B, C, n, N, K)), ("lower", B**2 / (3 * weight(1, s)) * bracket):
        assert [report[name][term] for term in TERMS] == pytest.approx(terms, rel=1e-12, abs=0)
        assert report[name]["total"] == pytest.approx(terms.sum(), rel=1e-12, abs=0)
        assert report[name]["failed_hypotheses"] == []
    assert report["estimated"] == []


@pytest.mark.parametrize("flags, upper, lower", [
    (["--smoothness", 1], ["s > d/2"], ["s > d/2"]),
    (["--modes", 16], ["N > 2K"], []),
    (["--grid", 5], ["N > 5"], []),
    (["--bound", 0.5], [], ["C >= 1"]),
    (["--grid", 1, "--modes", 1, "--smoothness", 1], ["s > d/2", "N > 5", "N > 2K"], ["s > d/2", "N >= 2"]),
])
def test_failed_hypotheses_are_named(oplearn, flags, upper, lower):
    line = ["bound", *PROBLEM, "--samples", 100, "--grid", 32, *flags]
    report, text = oplearn.json(*line), oplearn(*line)
    assert (report["upper"]["failed_hypotheses"], report["lower"]["failed_hypotheses"]) == (upper, lower)
    assert ("Theorem 3.2 does not apply: it needs " + " and ".join(upper) in text) == bool(upper)


def test_a_bound_above_the_largest_possible_risk_is_called_empty(oplearn):
    assert "says nothing" in oplearn.run("bound", *PROBLEM, "--samples", 64, "--grid", 512).stderr
    assert oplearn.run("bound", *PROBLEM, "--samples", 70, "--grid", 512).stderr == ""


@pytest.mark.parametrize("risk", [1e4, 1, 1e-3])
@pytest.mark.parametrize("given", [{}, {"grid": 4000}, {"modes": 3000}, {"grid": 4000, "modes": 30}])
def test_a_target_risk_gives_sizes_that_just_reach_it(oplearn, risk, given):
    flags = [word for name, size in given.items() for word in ("--" + name, size)]
    report = oplearn.json("bound", *PROBLEM, "--risk", risk, *flags)
    n, N, K = report["samples"], report["grid"], report["modes"]
    assert all(report[name] == size for name, size in given.items())
    assert N > max(5, 2 * K) and upper_terms(2, 2, 1.5, 2, n, N, K).sum() <= risk
    assert n == 1 or upper_terms(2, 2, 1.5, 2, n - 1, N, K).sum() > risk * (1 - 1e-11)


def test_a_target_out_of_reach_is_refused(oplearn):
    assert "out of reach" in oplearn.error("bound", *PROBLEM, "--risk", 0.1, "--samples", 100)
    assert "out of reach" in oplearn.error("bound", *PROBLEM, "--risk", 1e-6, "--grid", 64)
    assert "larger risk" in oplearn.error("bound", *PROBLEM, "--risk", 1e-300)


def save_wave(dtype=np.float64, extents=(64, 48)):
    x, y = np.meshgrid(*[np.arange(n) / n for n in extents], indexing="ij")
    wave = np.sqrt(2) * np.cos(2 * np.pi * (2 * x - 3 * y))
    inputs = np.array([0.5, -2, 1])[:, None, None] * wave
    np.savez("wave.npz", x=inputs.astype(dtype), y=(-1.5 * inputs).astype(dtype))
    return "wave.npz:x", "wave.npz:y"


@pytest.mark.parametrize("dtype, backend", [(np.float64, "fast"), (np.float32, "fast"), (np.float64, "ref")])
def test_constants_are_estimated_from_data(oplearn, dtype, backend):
    extents = (64, 48) if backend == "fast" else (16, 12)
    report = oplearn.json("bound", *save_wave(dtype, extents), "--smoothness", 4, "--backend", backend)
    assert report["norm"] == pytest.approx(3 * np.sqrt(weight(2, 4) * weight(3, 4)), rel=1e-6)
    assert report["bound"] == pytest.approx(1.5, rel=1e-6)
    assert [report[key] for key in ("axes", "samples", "grid", "modes")] == [2, 3, extents[1], extents[1] // 2 - 1]
    assert report["estimated"] == ["norm", "bound"] and report["norm_growth"] == pytest.approx(1)


def test_only_estimates_are_labelled_so(oplearn):
    lines = oplearn("bound", *save_wave(), "--bound", 2).splitlines()
    assert [line.split()[0] for line in lines if "estimate" in line] == ["norm"]


@pytest.mark.parametrize("gamma, fields, grows", [(2, "periodic", True), (7, "periodic", False), (7, "cosine", True)])
def test_a_norm_that_grows_with_the_grid_is_warned_of(oplearn, gamma, fields, grows):
    oplearn("generate", "multiplier", "-o", "set.npz", "--samples", 8, "--grid", "64x64", "--gamma", gamma,
            "--fields", fields)
    assert ("still growing" in oplearn.run("bound", "set.npz:x", "set.npz:y").stderr) == grows


def test_the_hard_distribution_has_the_norm_that_the_lower_bound_assumes(oplearn):
    oplearn("generate", "hard", "-o", "set.npz", "--samples", 200, "--grid", 128, "--for-samples", 2,
            "--smoothness", 2, "--scaled-norm", 3)
    report = oplearn.json("bound", "set.npz:x", "set.npz:y", "--smoothness", 2)
    assert report["lower"]["statistical"] == pytest.approx(3**2 / (3 * (2 + 1)) / (8 * 200))


def test_bad_requests_are_explained(oplearn):
    assert "--axes, --norm and --bound" in oplearn.error("bound", "--risk", 1, code=2)
    assert "--samples and --grid" in oplearn.error("bound", *PROBLEM, code=2)
    assert "whole number" in oplearn.error("bound", *PROBLEM, "--samples", 2.5, "--grid", 8, code=2)
    assert "INPUTS OUTPUTS" in oplearn.error("bound", "set.npz", code=2)
    assert "48 channels" in oplearn.error("bound", *save_wave(), "--layout", "nxc")
    assert "--axes is 1" in oplearn.error("bound", *save_wave(), "--axes", 1)
    np.save("holes.npy", np.array([[1, 2, 3], [1, np.nan, 3]]))
    assert "holes.npy" in oplearn.error("bound", "holes.npy", "holes.npy")
