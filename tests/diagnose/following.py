"""A user who does as `diagnose` says, round after round, and tests each model on other samples."""
from collections import namedtuple

AUTO = ["--auto"]
MOST_ROUNDS = 6

# `training` and `test` name the data, and `layout` has the flags that describe them.
Problem = namedtuple("Problem", "training test layout", defaults=[""])


def changed(options, report):
    """The command line's words with the report's flags in place of their like, and without those that it drops."""
    values = {}
    for word in options + report["flags"]:
        if word.startswith("--"):
            flag, values[word] = word, []
        else:
            values[flag].append(word)
    assert set(report["drop"]) <= set(options)
    return [word for flag in values if flag not in report["drop"] for word in (flag, *values[flag])]


def error_of(oplearn, problem, options):
    oplearn("fit", *problem.training, *options, "-o", "m.npz")
    return oplearn.json("eval", "m.npz", *problem.test)["mse"]


def follow(oplearn, problem, start):
    """Requires each change to lower the test error, and stops where the advice is no change or --auto.

    Returns each round's flags as text, the last included, and the options that the last would lead to.
    """
    options, rounds, error = f"{problem.layout} {start}".split(), [], None
    for _ in range(MOST_ROUNDS):
        report = oplearn.json("diagnose", *problem.training, *options)
        rounds.append(" ".join(report["flags"]))
        assert rounds[-1] in report["advice"] and " ".join(report["drop"]) in report["advice"]
        advised = changed(options, report)
        if report["flags"] in ([], AUTO):
            return rounds, advised
        before, error = error or error_of(oplearn, problem, options), error_of(oplearn, problem, advised)
        assert error < before, report["advice"]
        options = advised
    raise AssertionError(f"the advice does not end: {rounds}")
