"""Finding where a case's measures stepped, along a line of commits."""
import statistics
from dataclasses import dataclass

from records import Results
from verdicts import judge_counts

# Times are of separate runs, so one has stepped only if several on one side are all well above several on the other.
TIME_STEP = 1.1
FEWEST_TIMES, MOST_TIMES = 3, 5


@dataclass(frozen=True)
class Step:
    """Between two recorded commits, given by their places in the line."""
    case: str
    measure: str
    before: int
    after: int
    ratio: float


def time_ratio(before: list[float], after: list[float]) -> float | None:
    before, after = before[-MOST_TIMES:], after[:MOST_TIMES]
    if min(len(before), len(after)) < FEWEST_TIMES:
        return None
    apart = min(after) > TIME_STEP * max(before) or min(before) > TIME_STEP * max(after)
    return statistics.median(after) / statistics.median(before) if apart else None


def find_steps(history: dict[int, Results], case: str) -> list[Step]:
    places = sorted(place for place, results in history.items() if case in results)
    times = [history[place][case]["time"] for place in places]
    steps = []
    for i, (before, after) in enumerate(zip(places, places[1:]), 1):
        old, new = history[before][case], history[after][case]
        steps += [Step(case, up.measure, before, after, up.ratio)
                  for up, down in zip(judge_counts(case, old, new), judge_counts(case, new, old))
                  if up.slower or down.slower]
        if ratio := time_ratio(times[:i], times[i:]):
            steps.append(Step(case, "time", before, after, ratio))
    return steps
