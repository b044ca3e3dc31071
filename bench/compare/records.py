"""Where the guard cases' results are kept: a Google Benchmark JSON file for each machine and commit."""
import hashlib
import json
import os
import platform
import re
from pathlib import Path
from typing import Any

from measures import output_of
from verdicts import COUNT_ALLOWANCES

# By case, and then by measure.
Results = dict[str, dict[str, float]]

SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


def machine_name() -> str:
    """The processor, with a digest of all else that moves the results. Hosts that are alike share a history."""
    cpuinfo = Path("/proc/cpuinfo").read_text()
    names = re.findall(r"^model name\s*: (.*)", cpuinfo, re.MULTILINE) or [platform.machine()]
    traits = sorted(set(re.findall(r"^(?:cpu family|model|cache size|CPU part)\s*:.*", cpuinfo, re.MULTILINE)))
    vectors = sorted(set(re.findall(r"\b(?:avx\w*|fma|sve\w*)\b", cpuinfo)))
    compiler = output_of(*os.environ.get("CC", "cc").split(), "--version").splitlines()[0]
    digest = hashlib.sha256(repr((traits, vectors, compiler, platform.libc_ver())).encode()).hexdigest()
    return f"{'-'.join(re.findall(r'[a-z0-9]+', names[0].lower()))}-{digest[:8]}"


def machine_folder() -> Path:
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
    history = Path(os.environ.get("HISTORY") or state / "oplearn" / "bench")
    return history / (os.environ.get("MACHINE") or machine_name())


def case_of(run: dict[str, Any]) -> str:
    return str(run["run_name"]).removesuffix("/real_time")


def write_record(path: Path, report: dict[str, Any], counts: dict[str, dict[str, int]]) -> None:
    """The counts go where Google Benchmark puts a benchmark's own counters."""
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            run.update(counts[case_of(run)])
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(report, indent=1))
    draft.replace(path)


def read_record(path: Path) -> Results:
    """A case's time is its least over the repetitions, since noise only adds."""
    results: Results = {}
    try:
        for run in json.loads(path.read_bytes())["benchmarks"]:
            if run["run_type"] == "iteration":
                seconds = run["cpu_time"] * SECONDS[run["time_unit"]]
                case = results.setdefault(case_of(run), {name: run[name] for name in COUNT_ALLOWANCES})
                case["time"] = min(seconds, case.get("time", seconds))
    except (ValueError, KeyError, TypeError) as error:
        raise RuntimeError(f"{path} is not a record of the guard cases ({error!r}); delete it, "
                           "and record that commit again") from error
    return results
