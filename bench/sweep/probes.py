"""Two ways to put a cost on a case: by the clock, or by Cachegrind's counts."""
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from cliffs import Case, Rule

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "compare"))
from counts import PROCESSORS, cachegrind, counts_between  # noqa: E402

INSTRUCTION_SETS = {"portable": 1, "avx2": 2, "avx512": 3}  # as fast_simd numbers them
SIMULATED = list(PROCESSORS)
ROUNDS, TURNS, MOST_LOOKS = 3, 9, 4
# The instructions that could have run during a miss, of which a core overlaps several.
WEIGHTS = {"instructions": 1, "L1 misses": 4, "L2 misses": 20}


class Probe:
    """A running bench-probe."""

    def __init__(self, command: list[str], instruction_set: str, caches: tuple[int, int] = (0, 0)) -> None:
        self.settings = (INSTRUCTION_SETS[instruction_set], *caches)
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, case: Case) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(int(case.job == "predict"), case.axes, case.extent, case.modes, int(case.single), *self.settings,
              file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise RuntimeError(f"bench-probe failed on {case}")
        return answer.split()

    def runs_here(self) -> bool:
        return bool(self.ask(Case("fit", False, 1, 64, 1)))

    def close(self) -> None:
        self.process.communicate()


class Clock(Probe):
    def __init__(self, program: Path, instruction_set: str) -> None:
        super().__init__([str(program)], instruction_set)

    def cost(self, case: Case) -> float:
        values, seconds = self.ask(case)
        return float(seconds) / int(values)

    def costs(self, family: list[Case]) -> dict[Case, float]:
        order = random.Random(0)
        rounds = [{case: self.cost(case) for case in order.sample(family, len(family))} for _ in range(ROUNDS)]
        return {case: min(costs[case] for costs in rounds) for case in family}

    def settle(self, rule: Rule, ratio: float) -> float:
        """Among thousands of ratios, noise makes some too high. Those two cases then take turns, until the median of
        all their turns keeps the rule or the looks run out."""
        ratios: list[float] = []
        while ratio > rule.allowance and len(ratios) < MOST_LOOKS * TURNS:
            ratios += [self.cost(rule.case) / self.cost(rule.other) for _ in range(TURNS)]
            ratio = statistics.median(ratios)
        return ratio


class Simulator(Probe):
    """Valgrind has no AVX-512, so it runs the AVX2 kernels."""

    def __init__(self, program: Path, processor: str) -> None:
        self.folder = tempfile.TemporaryDirectory()
        caches = PROCESSORS[processor]
        valgrind = [*cachegrind(caches, Path(self.folder.name)), f"--log-file={self.folder.name}/log"]
        super().__init__([*valgrind, str(program), "count"], "avx2", caches.sizes)

    def cost(self, case: Case) -> float:
        values, before, after = self.ask(case)
        counts = counts_between(Path(self.folder.name), before, after)
        return sum(weight * counts[measure] for measure, weight in WEIGHTS.items()) / int(values)

    def costs(self, family: list[Case]) -> dict[Case, float]:
        return {case: self.cost(case) for case in family}

    def settle(self, rule: Rule, ratio: float) -> float:
        return ratio

    def close(self) -> None:
        super().close()
        self.folder.cleanup()
