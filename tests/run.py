"""Runs CMocka programs and pytest files side by side, and adds up their results."""
import collections
import concurrent.futures
import os
import re
import subprocess
import sys
import tempfile
import time

TIME_LIMIT_SECONDS = 900
PYTEST = [sys.executable, "-B", "-m", "pytest", "-v", "--tb=short", "-p", "no:cacheprovider"]
CMOCKA_RESULTS = {
    "skipped": r"^(?:not )?ok \d+ .*# SKIP",
    "passed": r"^ok \d+ - (?!.*# SKIP)",
    "failed": r"^not ok \d+ - (?!.*# SKIP)",
}
PYTEST_RESULTS = {
    "skipped": r"^\S+::.* SKIPPED",
    "passed": r"^\S+::.* PASSED",
    "failed": r"^\S+::.* (?:FAILED|ERROR)",
}


def run(test):
    """Returns the counts of one file's results, its output and its time."""
    is_script = test.endswith(".py")
    command = [*PYTEST, test] if is_script else [test]
    start = time.monotonic()
    # A broken precondition of ref/ is written here, where no test can capture or overlook it.
    with tempfile.NamedTemporaryFile("r") as report:
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                  errors="replace", timeout=TIME_LIMIT_SECONDS,
                                  env={**os.environ, "OPLEARN_TEST_FAULTS": report.name})
            output, code = done.stdout, done.returncode
        except subprocess.TimeoutExpired:
            output, code = f"still running after {TIME_LIMIT_SECONDS} s", 1
        faults = report.read()
    patterns = PYTEST_RESULTS if is_script else CMOCKA_RESULTS
    counts = collections.Counter({name: len(re.findall(pattern, output, re.M)) for name, pattern in patterns.items()})
    # A crash, or a file that ran nothing, is a failure too.
    if not counts["failed"] and (code != 0 or faults or not sum(counts.values())):
        counts["failed"] = 1
        output += f"\nexit status {code}"
    return counts, f"{output}\n{faults}", time.monotonic() - start


def main(tests):
    os.environ["CMOCKA_MESSAGE_OUTPUT"] = "TAP"
    os.environ["OPLEARN_DATA"] = os.path.abspath(os.environ.get("OPLEARN_DATA", "../shared/data"))
    # Tests share the cores, so a waiting thread should sleep rather than spin.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    total = collections.Counter()
    with concurrent.futures.ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for test, (counts, output, seconds) in zip(tests, pool.map(run, tests)):
            if counts["failed"]:
                print(output)
            verdict = "FAIL" if counts["failed"] else "ok"
            skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
            name = test[test.rindex("tests/"):]
            print(f"{verdict:4} {name} ({sum(counts.values())} tests{skipped}, {seconds:.1f} s)", flush=True)
            total.update(counts)
    if total["skipped"]:
        print(f"Skipped {total['skipped']} that need the public data sets ($OPLEARN_DATA) or an optional part.")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return 1 if total["failed"] or not total["passed"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
