"""The regression check's judgement, on made-up measurements, and what it does without a base."""
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "bench" / "compare"
sys.path.insert(0, str(FOLDER))
base, compare, measures, verdicts = map(__import__, ("base", "compare", "measures", "verdicts"))


def noisy_rounds(seed, slowdown):
    """A drifting machine with 3% jitter, and now and then a burst that doubles one time."""
    draw = random.Random(seed)

    def timed(true):
        return true * draw.lognormvariate(0, 0.03) * (2 if draw.random() < 0.05 else 1)
    return [(timed(drift), timed(drift * slowdown)) for drift in (draw.uniform(1, 2) for _ in range(60))]


@pytest.mark.parametrize("slowdown, slower", [(0.9, False), (1, False), (1.1, True)])
def test_times_catch_ten_percent_and_raise_no_false_alarm(slowdown, slower):
    assert {verdicts.judge_times("case", noisy_rounds(seed, slowdown), 42).slower for seed in range(40)} == {slower}


def made_up_build(folder, answer):
    folder.mkdir()
    program = folder / "bench-turns"
    program.write_text(f'#!/bin/sh\n[ $# = 0 ] && echo guard/a && exit\nwhile read -r _; do {answer}; done\n')
    program.chmod(0o755)
    return folder


def test_builds_take_turns_and_the_slower_one_is_told_from_the_faster(tmp_path):
    quick, slow = made_up_build(tmp_path / "quick", "echo 0.010"), made_up_build(tmp_path / "slow", "echo 0.011")
    [worse], [better] = measures.compare_times(quick, slow, ""), measures.compare_times(slow, quick, "")
    assert worse.slower and worse.ratio == pytest.approx(1.1)
    assert better.settled and not better.slower
    with pytest.raises(RuntimeError, match="broken.*failed"):
        measures.compare_times(quick, made_up_build(tmp_path / "broken", "exit 1"), "")


def test_too_few_rounds_settle_nothing():
    assert not verdicts.judge_times("case", [(1, 2)] * 3, 42).settled


def counts(instructions=1000, first=100, second=1):
    return {"instructions": instructions, "L1 misses": first, "L2 misses": second}


@pytest.mark.parametrize("head, slower", [(counts(first=120), ["L1 misses"]), (counts(first=105), []),
                                          (counts(second=2), []), (counts(second=40), ["L2 misses"])])
def test_more_cache_misses_fail_unless_they_are_few(head, slower):
    assert [verdict.measure for verdict in verdicts.judge_counts("case", counts(), head) if verdict.slower] == slower


def test_a_regression_is_named_unless_a_commit_accepts_it(capsys):
    found = [*verdicts.judge_counts("guard/fit/a", counts(), counts(1100)),
             *verdicts.judge_counts("guard/b", counts(), counts(1010))]
    for message, status in [("", 1), ("Accept-slowdown: guard/fit/*", 1), ("Accept-slowdown: guard/b why", 1),
                            ("Subject\n\nAccept-slowdown: guard/fit/* checks more\n", 0)]:
        assert compare.report(found, message) == status
        errors = capsys.readouterr().err
        assert ("guard/fit/a takes 10.0% more instructions" in errors) == (status == 1)
        assert "guard/b" not in errors


def test_a_missing_parent_or_one_without_benchmarks_passes_but_a_misspelt_base_does_not(tmp_path):
    def run(*command):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    def commit(name):
        (tmp_path / name).touch()
        run("git", "add", name)
        assert run("git", "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-m", name).returncode == 0

    def check(name):
        ran = run(sys.executable, "-B", str(FOLDER / "compare.py"), name)
        return ran.returncode, ran.stdout + ran.stderr

    run("git", "init")
    commit("first")
    assert check("HEAD^") == (0, "bench-compare: nothing to compare, since this checkout has no parent commit\n")
    commit("second")
    status, text = check("HEAD^")
    assert status == 0 and "has no benchmarks" in text
    status, text = check("no-such-commit")
    assert status == 2 and "no-such-commit is not a commit" in text


def test_the_base_borrows_only_the_objects_of_unchanged_files(tmp_path, monkeypatch):
    rules = "build/both: build/obj/same build/obj/changed\n\tcat $^ >$@\n"
    rules += "build/obj/%: %.c\n\tmkdir -p build/obj; (cat $<; basename $$PWD) >$@\n"
    for side in ("base", "head"):
        (tmp_path / side).mkdir()
        for name, text in (("Makefile", rules), ("same.c", "same by "), ("changed.c", f"{side}'s by ")):
            (tmp_path / side / name).write_text(text)
            os.utime(tmp_path / side / name, (1, 1))
    monkeypatch.chdir(tmp_path / "head")
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    base.make(Path("."), Path("build"), ["both"])
    for built in Path("build/obj").iterdir():
        os.utime(built, (2, 2))
    built = base.build_base((tmp_path / "base").resolve(), Path("build"), ["both"])
    assert (built / "both").read_text() == "same by head\nbase's by base\n"
