"""Recording commits and finding their steps, in a made-up project whose benchmark prints what a file says."""
import json
import os
import random
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "bench" / "compare"
sys.path.insert(0, str(FOLDER))
steps = __import__("steps")

MAKEFILE = """build/bench build/bench-count: cost
\t@mkdir -p build; sed s/COST/$$(cat cost)/ $(@F).in >$@; chmod +x $@
"""
RUN = {"run_name": "guard/a/real_time", "run_type": "iteration", "real_time": 5, "cpu_time": 5, "time_unit": "us"}
BENCH = f"#!/bin/sh\ncat <<'END'\n{json.dumps({'context': {}, 'benchmarks': [RUN]})}\nEND\n"
# It stands for Cachegrind and the program that it runs.
VALGRIND = """#!/bin/sh
for word; do case $word in --cachegrind-out-file=*) folder=$(dirname "${word#*=}") ;; */bench-count) break ;; esac; done
events='events: Ir D1mr D1mw DLmr DLmw'
printf '%s\\nsummary: 7 7 7 7 7\\n' "$events" >"$folder/1"
printf '%s\\nsummary: %s 57 57 7 7\\n' "$events" $(($(cat "$word") + 7)) >"$folder/2"
echo 'guard/a 1 2'
"""


class Project:
    def __init__(self, folder):
        self.root, self.history, tools = folder / "project", folder / "history", folder / "tools"
        self.root.mkdir()
        tools.mkdir()
        (tools / "valgrind").write_text(VALGRIND)
        (tools / "valgrind").chmod(0o755)
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "MAKE"))}
        self.environment.update(HISTORY=str(self.history), PATH=f"{tools}:{os.environ['PATH']}")
        self.run("git", "init")
        for name, text in (("Makefile", MAKEFILE), ("bench.in", BENCH), ("bench-count.in", "COST\n")):
            (self.root / name).write_text(text)

    def run(self, *command):
        return subprocess.run(command, cwd=self.root, env=self.environment, capture_output=True, text=True)

    def commit(self, cost, subject):
        (self.root / "cost").write_text(f"{cost}\n")
        self.run("git", "add", ".")
        self.run("git", "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "--allow-empty",
                 "-m", subject)

    def tool(self, name, *arguments):
        ran = self.run(sys.executable, "-B", str(FOLDER / f"{name}.py"), *arguments)
        return ran.returncode, ran.stdout + ran.stderr


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path)
    for number in range(14):
        made.commit(1100 if number >= 3 else 1000, "The slowdown" if number == 3 else f"Commit {number}")
    return made


def test_a_slowdown_ten_commits_back_is_narrowed_down_and_named(project, tmp_path):
    picture = str(tmp_path / "history.svg")
    assert project.tool("record", "HEAD~13")[0] == project.tool("record", "HEAD")[0] == 0
    status, text = project.tool("history", picture)
    assert status == 0 and "one of 13 commits" in text
    status, text = project.tool("record", text.split("COMMITS=")[1].split()[0])
    assert status == 0 and "13 of 13 commits" in text and "Commit 13" not in text

    status, text = project.tool("history", picture)
    culprit = project.run("git", "rev-parse", "--short=7", "HEAD~10").stdout.strip()
    assert [line.split() for line in text.splitlines()[:-1]] == [[culprit, "The", "slowdown"],
                                                                 ["guard/a", "instructions", "+10.0%"]]
    assert culprit in "".join(ElementTree.parse(picture).getroot().itertext())
    assert project.run("git", "status", "--porcelain").stdout == ""


def test_a_record_is_google_benchmarks_json_and_its_names_stay_text(project, tmp_path):
    project.tool("record", "HEAD")
    [path] = project.history.glob(f"*/{project.run('git', 'rev-parse', 'HEAD').stdout.strip()}.json")
    [run] = json.loads(path.read_text())["benchmarks"]
    assert run == {**RUN, "instructions": 1100, "L1 misses": 100, "L2 misses": 0}
    path.write_text(json.dumps({"benchmarks": [{**run, "run_name": "guard/it's `a`"}]}))
    assert project.tool("history", str(tmp_path / "a.svg"))[0] == 0
    assert "guard/it's `a`" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    path.write_text("{")
    status, text = project.tool("history", str(tmp_path / "a.svg"))
    assert status == 2 and f"{path} is not a record" in text


def test_what_cannot_be_recorded_is_named(project, tmp_path):
    assert project.tool("history", str(tmp_path / "a.svg"))[1].endswith("run `make bench-record` first\n")
    status, text = project.tool("record", "nowhere..HEAD")
    assert status == 2 and "nowhere..HEAD is not a commit or a range" in text
    (project.root / "Makefile").write_text("")
    project.commit(1100, "Broken")
    status, text = project.tool("record", "HEAD~2..")
    assert status == 1 and "is left out" in text and "1 of 2 commits" in text


@pytest.mark.parametrize("change, found", [(1, []), (1.4, [(19, 20)]), (0.7, [(19, 20)])])
def test_times_step_only_where_they_stay_apart(change, found):
    for seed in range(30):
        draw = random.Random(seed)
        times = [draw.uniform(1, 1.15) * (change if place >= 20 else 1) for place in range(30)]
        times[5] *= 2
        history = {place: {"a": {"time": time, "instructions": 1000, "L1 misses": 0, "L2 misses": 0}}
                   for place, time in enumerate(times)}
        assert [(step.before, step.after) for step in steps.find_steps(history, "a")] == found
