"""The cases of the sweep, and the rules that their costs must keep."""
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

FEWER_MODES_ALLOWANCE = 1.1
POWER_ALLOWANCE = 1.25

# By the number of axes and a power of two: its neighbours, among them odd sizes, a prime and sizes that suit an FFT.
NEIGHBOURS = {(1, 1024): (1000, 1021, 1023, 1025, 1040), (1, 8192): (8000, 8191, 8193, 8320),
              (2, 64): (60, 61, 63, 65, 72), (2, 128): (120, 127, 129, 136), (2, 256): (240, 255, 257, 264),
              (2, 512): (504, 509, 511, 513, 520), (3, 32): (30, 31, 33, 36), (3, 64): (60, 61, 63, 65)}
MODES = (1, 4, 8, 9, 12, 13, 16, 20, 24, 32, 48, 64, 96, 128)


@dataclass(frozen=True)
class Case:
    job: str
    single: bool
    axes: int
    extent: int
    modes: int

    def __str__(self) -> str:
        return f"{self.job}/{self.axes}d{self.extent}/k{self.modes}/{'f32' if self.single else 'f64'}"


@dataclass(frozen=True)
class Rule:
    """For each point, `case` may cost at most `allowance` times as much as `other`."""
    case: Case
    other: Case
    allowance: float

    def ratio(self, costs: Mapping[Case, float]) -> float:
        return costs[self.case] / costs[self.other]


def families() -> Iterator[list[Case]]:
    """Each is a power of two and its neighbours, with every K that they resolve and with all modes."""
    for (axes, power), neighbours in NEIGHBOURS.items():
        for job in "fit", "predict":
            for single in False, True:
                yield [Case(job, single, axes, extent, modes) for extent in (power, *neighbours)
                       for modes in sorted({min(modes, (extent - 1) // 2) for modes in (*MODES, extent)})]


def rules_of(family: list[Case]) -> list[Rule]:
    fewer = [Rule(case, other, FEWER_MODES_ALLOWANCE) for case in family for other in family
             if other.extent == case.extent and other.modes > case.modes]
    powers = [Rule(case, other, POWER_ALLOWANCE) for case in family if (case.axes, case.extent) in NEIGHBOURS
              for extent in NEIGHBOURS[case.axes, case.extent] if (other := counterpart(case, extent)) in family]
    return fewer + powers


def counterpart(case: Case, extent: int) -> Case:
    """The same work on another grid: the same K, or again all modes."""
    has_all = case.modes == (case.extent - 1) // 2
    return replace(case, extent=extent, modes=(extent - 1) // 2 if has_all else case.modes)


def tightest(rules: list[Rule], costs: Mapping[Case, float]) -> list[Rule]:
    """Of each case's rules with one allowance, the one that it comes nearest to breaking."""
    worst = {(rule.case, rule.allowance): rule for rule in sorted(rules, key=lambda rule: rule.ratio(costs))}
    return list(worst.values())
