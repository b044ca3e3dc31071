"""The sweep's verdicts on made-up costs."""
import subprocess
import sys
from pathlib import Path

import pytest

SWEEP = Path(__file__).resolve().parents[2] / "bench" / "sweep" / "sweep.py"
# Stands in for bench-probe on a processor without AVX-512. The cost rises with K, and `factor` distorts it.
PROBE = """#!{python}
import sys
for call, line in enumerate(sys.stdin):
    predicts, axes, extent, modes, single, simd, *caches = map(int, line.split())
    print("" if simd == 3 else f"100 {{(10 + modes / 100) * ({factor})}}", flush=True)
"""


def sweep(folder, factor, *words, judge="avx2"):
    probe = folder / "probe"
    probe.write_text(PROBE.format(python=sys.executable, factor=factor))
    probe.chmod(0o755)
    return subprocess.run([sys.executable, "-B", SWEEP, probe, *(words or ("fit", "2d512", "f64")), "--judge", judge],
                          capture_output=True, text=True)


@pytest.mark.parametrize("factor, cliff", [
    ("1.15 if (extent, modes) == (504, 12) else 1", "2d504/k12/f64 costs 1.15 times as much as fit/2d504/k13/f64"),
    ("1.3 if extent == 512 and modes > 200 else 1", "2d512/k255/f64 costs 1.30 times as much as fit/2d504/k251/f64")])
def test_a_cliff_fails_and_is_named_with_the_case_that_it_towers_over(tmp_path, factor, cliff):
    ran = sweep(tmp_path, factor)
    assert ran.returncode == 1 and ran.stdout.count("CLIFF") == 1 and cliff in ran.stdout


@pytest.mark.parametrize("factor", ["1.2 if extent == 512 else 1", "5 if extent == 509 else 1",
                                    "3 if modes == 12 and call < 275 else 1"])
def test_a_slope_a_slow_prime_and_passing_noise_are_no_cliffs(tmp_path, factor):
    ran = sweep(tmp_path, factor)
    assert ran.returncode == 0 and "90 cases" in ran.stdout


def test_missing_instructions_and_unknown_cases_are_named(tmp_path):
    assert "avx512: skipped" in sweep(tmp_path, "1", judge="avx512").stdout
    assert "no case has 2d500" in sweep(tmp_path, "1", "2d500").stderr
