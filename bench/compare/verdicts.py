"""Deciding from measurements whether a case has become slower."""
import fnmatch
import math
import re
import statistics
from collections.abc import Mapping
from dataclasses import dataclass

from scipy import stats

# Slowdowns up to these are let through. Code placement alone moves times by a few percent.
COUNT_ALLOWANCES = {"instructions": 1.02, "L1 misses": 1.1, "L2 misses": 1.1}
TIME_ALLOWANCE = 1.03
FALSE_ALARM_RATE = 0.01
# A case with few misses gets this many more for each instruction, since they move with where its memory lies.
SPARE_MISSES = {"L1 misses": 0.004, "L2 misses": 0.001}


@dataclass(frozen=True)
class Verdict:
    """Head over base, with its confidence interval."""
    case: str
    measure: str
    ratio: float
    low: float
    high: float
    allowance: float

    @property
    def slower(self) -> bool:
        return self.low > self.allowance

    @property
    def settled(self) -> bool:
        return self.slower or self.high <= self.allowance


def judge_counts(case: str, base: Mapping[str, float], head: Mapping[str, float]) -> list[Verdict]:
    verdicts = []
    for measure, allowance in COUNT_ALLOWANCES.items():
        before, spare = max(base[measure], 1), SPARE_MISSES.get(measure, 0) * base["instructions"]
        ratio = max(head[measure], 1) / before
        verdicts.append(Verdict(case, measure, ratio, ratio, ratio, allowance + spare / before))
    return verdicts


def judge_times(case: str, rounds: list[tuple[float, float]], comparisons: int) -> Verdict:
    """From (base, head) times, by the sign test's interval for their median ratio, which bursts of noise do not widen.

    The false alarm rate is shared among all the comparisons of a run.
    """
    ratios = sorted(head / base for base, head in rounds)
    outside = int(stats.binom.ppf(FALSE_ALARM_RATE / comparisons, len(ratios), 0.5))
    low, high = (ratios[outside - 1], ratios[-outside]) if outside else (0.0, math.inf)
    return Verdict(case, "time", statistics.median(ratios), low, high, TIME_ALLOWANCE)


def is_accepted(case: str, commit_messages: str) -> bool:
    """Whether a line `Accept-slowdown: PATTERN REASON` covers the case."""
    patterns = re.findall(r"^Accept-slowdown: +(\S+) +\S", commit_messages, re.MULTILINE)
    return any(fnmatch.fnmatchcase(case, pattern) for pattern in patterns)
