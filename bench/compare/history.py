"""Draws each recorded guard case over the commits that lead to HEAD, and names those where it stepped."""
import argparse
import statistics
import subprocess
import sys
from pathlib import Path

from base import git
from records import Results, machine_folder, read_record
from steps import Step, find_steps
from verdicts import SPARE_MISSES

COLUMNS, MOST_TICKS = 3, 8
COLOURS = {"time": "#999999", "L1 misses": "#009e73", "L2 misses": "#e69f00", "instructions": "#0072b2"}


def quoted(text: str) -> str:
    """Gnuplot substitutes nothing between single quotes."""
    return "'" + " ".join(text.split()).replace("'", "''") + "'"


def panel_of(case: str, history: dict[int, Results], commits: list[str], steps: list[Step]) -> str:
    """Each measure over its median, so that they share an axis."""
    values = {place: results[case] for place, results in history.items() if case in results}
    script = f"set title {quoted(case)}; unset arrow; unset label\n"
    for place in sorted({step.after for step in steps if step.case == case}):
        at = place - 0.5
        script += (f"set arrow from {at}, graph 0 to {at}, graph 1 nohead dt 2 lc '#d55e00'\n"
                   f"set label '{commits[place][:7]}' at {at}, graph 0.97 right rotate offset -1 tc '#d55e00'\n")
    blocks, highest, lowest = "", 1.1, 0.9
    shown = [measure for measure in COLOURS  # a handful of misses would only swamp the axis
             if any(value[measure] > SPARE_MISSES.get(measure, 0) * value["instructions"] for value in values.values())]
    for measure in shown:
        middle = statistics.median(value[measure] for value in values.values()) or 1
        ratios = {place: value[measure] / middle for place, value in values.items()}
        highest, lowest = max(highest, *ratios.values()), min(lowest, *ratios.values())
        blocks += "".join(f"{place} {ratio}\n" for place, ratio in ratios.items()) + "e\n"
    curves = (f"'-' with linespoints pt 7 ps 0.35 lc '{COLOURS[name]}' title '{name}'" for name in shown)
    return f"{script}set yrange [{lowest * 0.97}:{highest * 1.03}]\nplot {', '.join(curves)}\n{blocks}"


def draw(cases: list[str], history: dict[int, Results], commits: list[str], steps: list[Step]) -> str:
    places, columns = list(history), min(COLUMNS, len(cases))
    rows = -(-len(cases) // columns)
    ticks = ", ".join(f"'{commits[place][:7]}' {place}" for place in places[::-(-len(places) // MOST_TICKS)])
    script = f"""set terminal svg size {440 * columns},{280 * rows} font 'sans-serif,11' noenhanced background 'white'
        set multiplot layout {rows},{columns}; set border 3; set tics nomirror; set grid ytics lc '#e5e5e5' lt 1
        set xrange [{places[0] - 1}:{places[-1] + 1}]; set xtics ({ticks}) rotate by 30 right
        set ylabel 'over the median'; set key below horizontal center samplen 1 width -3 height 1 font ',9'
        """
    script += "".join(panel_of(case, history, commits, steps) for case in cases)
    return subprocess.run(["gnuplot"], input=script + "unset multiplot\n", stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def culprit(before: int, after: int, commits: list[str]) -> str:
    if after == before + 1:
        return git("log", "-1", "--format=%h %s", commits[after]).strip()
    return (f"one of {after - before} commits; to find which, "
            f"make bench-record COMMITS={commits[before][:12]}..{commits[after][:12]}")


def report(steps: list[Step], commits: list[str]) -> None:
    for before, after in sorted({(step.before, step.after) for step in steps}):
        print(culprit(before, after, commits))
        for step in steps:
            if (step.before, step.after) == (before, after):
                print(f"  {step.case:48} {step.measure:12} {step.ratio - 1:+.1%}")


def show(folder: Path, word: str, picture: Path) -> None:
    commits = git("rev-list", "--first-parent", "--reverse", "HEAD").split()
    history = {place: read_record(folder / f"{commit}.json") for place, commit in enumerate(commits)
               if (folder / f"{commit}.json").exists()}
    if not history:
        raise RuntimeError(f"{folder} has no record of a commit that leads to HEAD; run `make bench-record` first")
    cases = list(dict.fromkeys(case for results in history.values() for case in results if word in case))
    if not cases:
        raise RuntimeError(f"no recorded case has {word} in its name")
    steps = [step for case in cases for step in find_steps(history, case)]
    report(steps, commits)
    picture.parent.mkdir(parents=True, exist_ok=True)
    picture.write_text(draw(cases, history, commits, steps))
    print(f"bench-history: {len(steps)} steps in {len(cases)} cases over {len(history)} commits, drawn in {picture}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path, help="the SVG file to write")
    parser.add_argument("--cases", default="", help="show only the cases whose names have this word")
    arguments = parser.parse_args()
    try:
        show(machine_folder(), arguments.cases, arguments.picture)
    except (subprocess.CalledProcessError, RuntimeError, OSError) as error:
        print(f"bench-history: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
