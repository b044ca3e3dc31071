"""Sweeps sizes and numbers of modes for cliffs in the cost of a fit or a prediction. Exits 1 if there is one."""
import argparse
import sys
from contextlib import closing
from pathlib import Path
from typing import Union

from cliffs import FEWER_MODES_ALLOWANCE, POWER_ALLOWANCE, Case, families, rules_of, tightest
from probes import INSTRUCTION_SETS, SIMULATED, Clock, Simulator

JUDGES = [*INSTRUCTION_SETS, *SIMULATED]


def start(program: Path, name: str) -> Union[Clock, Simulator]:
    return Simulator(program, name) if name in SIMULATED else Clock(program, name)


def sweep(name: str, judge: Union[Clock, Simulator], chosen: list[list[Case]]) -> int:
    """Returns the number of cliffs."""
    ratios = {}
    for family in chosen:
        costs = judge.costs(family)
        for rule in tightest(rules_of(family), costs):
            ratios[rule] = judge.settle(rule, rule.ratio(costs))
            if ratios[rule] > rule.allowance:
                print(f"{name}: CLIFF: {rule.case} costs {ratios[rule]:.2f} times as much as {rule.other}", flush=True)
    fewer, power = (max(ratio for rule, ratio in ratios.items() if rule.allowance == allowance)
                    for allowance in (FEWER_MODES_ALLOWANCE, POWER_ALLOWANCE))
    print(f"{name}: {sum(map(len, chosen))} cases; fewer modes cost at most {fewer:.2f} times as much, "
          f"and a power of two {power:.2f} times", flush=True)
    return sum(ratio > rule.allowance for rule, ratio in ratios.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="bench-probe")
    parser.add_argument("words", nargs="*", help="sweep only around the powers of two whose cases have all of these")
    parser.add_argument("--judge", choices=JUDGES, action="append")
    arguments = parser.parse_args()
    chosen = [family for family in families() if all(word in str(family[0]) for word in arguments.words)]
    if not chosen:
        parser.error(f"no case has {' and '.join(arguments.words)} in its name; try fit, f64 or 2d512")
    cliffs = 0
    for name in arguments.judge or JUDGES:
        judge = start(arguments.program, name)
        with closing(judge):
            if judge.runs_here():
                cliffs += sweep(name, judge, chosen)
            else:
                print(f"{name}: skipped, since this processor lacks its instructions")
    return 1 if cliffs else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (RuntimeError, OSError) as error:
        print(f"bench-sweep: {error}", file=sys.stderr)
        sys.exit(2)
