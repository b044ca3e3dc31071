"""The gate must fail in each of these ways. Every case is a sound little project with one thing changed."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROOFS = Path(__file__).resolve().parent.parent
SCRATCH = Path(os.environ.get("BUILD", "build"), "proofs")

SOUND = {
    "spec/count.h": """
/*@ logic integer count(integer n) = n <= 0 ? 0 : count(n - 1) + 1; */
/*@ ghost
  /@ terminates \\true; assigns \\nothing; ensures start: count(0) == 0; @/
  void lemma_start(void);
*/
""",
    "proofs/count.c": """#include "count.h"
/*@ ghost void lemma_start(void) {} */
""",
    "ref/half.c": """#include "count.h"
/*@ requires n >= 0;
    terminates \\true;
    assigns \\nothing;
    ensures \\result == n / 2; */
int ref_half(int n)
{
    //@ ghost lemma_start();
    return n / 2;
}
/*@ requires \\valid(out); terminates \\true; assigns *out; ensures *out == 0; */
void ref_clear(int *out) { *out = 0; }
""",
    "proofs/trusted.txt": "",
}
LEMMA_BODY = "/*@ ghost void lemma_start(void) {} */"
STEP = "count(n - 1) + 1"
Edit = tuple[str, str, str]  # file, old text, new text

# A lemma that is proved on the reals, and a proof in doubles that assumes it.
SAME_BODY = "/*@ ghost void lemma_same(double a, ref_grid g) {} */"
IN_DOUBLES = [
    ("spec/same.h", "", """typedef struct { double offset[2]; } ref_grid;
/*@ predicate is_same(double x, double y) = x == y; */
/*@ ghost
  /@ requires g.offset[0] >= 0; terminates \\true; assigns \\nothing; ensures same: is_same(a, a); @/
  void lemma_same(double a, ref_grid g);
*/
"""),
    ("proofs/same.c", "", '#include "same.h"\n' + SAME_BODY),
    ("proofs/ieee_user.c", "", '#include "same.h"\n'),
]


def run_gate(*edits: Edit, provers: bool = False) -> subprocess.CompletedProcess[str]:
    files = dict(SOUND)
    for name, old, new in edits:
        assert old in files.get(name, ""), f"{old!r} is not in {name}"
        files[name] = files.get(name, "").replace(old, new, 1)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=SCRATCH.resolve()) as folder:
        root = Path(folder)
        shutil.copytree(PROOFS / "provers", root / "proofs/provers")
        shutil.copy(PROOFS / "wp.sh", root / "proofs")
        for name, text in files.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(text)
        command = [sys.executable, "-B", str(PROOFS / "gate/prove.py")] + ([] if provers else ["--no-provers"])
        environment = {**os.environ, "BUILD": "build", "PWD": str(root)}  # Frama-C trusts PWD
        return subprocess.run(command, cwd=root, capture_output=True, text=True, env=environment)


class Gate(unittest.TestCase):
    def refuses(self, reason: str, *edits: Edit, provers: bool = False) -> None:
        run = run_gate(*edits, provers=provers)
        self.assertEqual(run.returncode, 1, run.stdout + run.stderr)
        self.assertIn(reason, run.stderr)

    def test_accepts_the_sound_project(self) -> None:
        run = run_gate(provers=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        self.assertRegex(run.stdout, r"ok +ref/half.c +([1-9]\d*) of +\1 goals")

    def test_a_real_divisor_that_may_be_zero(self) -> None:
        for division in ("x = 1 / (x - 1)", "x /= n", "x = x > 0 ? (float)x / (float)n : 0", "x = x / 0.0 + x / 2"):
            with self.subTest(division):
                self.refuses("ref_half divides by", ("ref/half.c", "    return", f"double x = n; {division}; return"))

    def test_a_divider_that_requires_nothing(self) -> None:
        divider = """/*@ REQUIRES terminates \\true; assigns \\nothing; ensures \\result == a / b / 2; */
                     double divide(double a, double b) { return a / b / 2; }"""
        self.refuses("divide divides by b", ("ref/divide.c", "", divider.replace("REQUIRES", "")))
        run = run_gate(("ref/divide.c", "", divider.replace("REQUIRES", "requires divisor: b != 0;")))
        self.assertEqual(run.returncode, 0, run.stderr)

    def test_open_goal(self) -> None:
        self.refuses("open goal", ("ref/half.c", "return n / 2", "return n"), provers=True)

    def test_unsigned_overflow_and_downcast(self) -> None:
        edit = ("ref/half.c", "return n", "unsigned u = n; u--; signed char c = n; unsigned d = n - 5; return n")
        faults = run_gate(edit, provers=True).stderr
        for alarm in ("unsigned_overflow", "signed_downcast", "unsigned_downcast"):
            self.assertRegex(faults, rf"open goal \w+_rte_{alarm}")

    def test_warning(self) -> None:
        self.refuses("warning", ("ref/half.c", "return n", "double d = 0.1; return n"), provers=True)

    def test_contradictory_precondition(self) -> None:
        self.refuses("failed smoke test", ("ref/half.c", "n >= 0", "n >= 0 && 2 * n + 1 < n"), provers=True)

    def test_function_that_calls_itself_for_ever(self) -> None:
        edit = ("proofs/count.c", "{}", "{ lemma_start(); }")
        self.refuses("decreases", edit, provers=True)

    def test_no_postcondition(self) -> None:
        self.refuses("ref_half has no postcondition", ("ref/half.c", "ensures \\result == n / 2;", ""))

    def test_postcondition_that_ignores_the_result(self) -> None:
        self.refuses("ref_half has no postcondition", ("ref/half.c", "\\result == n / 2", "n >= 0"))

    def test_postcondition_that_ignores_what_is_written(self) -> None:
        self.refuses("ref_clear has no postcondition", ("ref/half.c", "ensures *out == 0", "ensures out: \\true"))

    def test_no_contract(self) -> None:
        self.refuses("ref_one has no postcondition", ("ref/new.c", "", "int ref_one(void) { return 1; }\n"))

    def test_no_termination_clause(self) -> None:
        self.refuses("ref_half needs `terminates", ("ref/half.c", "terminates \\true;", ""))

    def test_no_assigns_clause(self) -> None:
        self.refuses("ref_half has no assigns", ("ref/half.c", "assigns \\nothing;", ""))

    def test_admit_behind_a_macro(self) -> None:
        self.refuses("`admit`", ("ref/half.c", "//@ ghost lemma_start();", "#define A admit\n//@ A n == 1;"))

    def test_axiom(self) -> None:
        self.refuses("`axiom`", ("spec/count.h", "\n", "/*@ axiomatic A { axiom wrong: 0 == 1; } */\n"))

    def test_assumed_contract(self) -> None:
        self.refuses("assumes a contract", ("proofs/count.c", LEMMA_BODY, ""))

    def test_contract_proved_in_a_weaker_form(self) -> None:
        weaker = "/*@ ghost /@ terminates \\true; assigns \\nothing; ensures 0 == 0; @/ void lemma_start(void) {} */"
        self.refuses("assumes a contract", ("proofs/count.c", '#include "count.h"\n' + LEMMA_BODY, weaker))

    def test_trusted_contract_must_match_the_list(self) -> None:
        line = "void lemma_start(void): terminates \\true; ensures start: count(0) == 0; assigns \\nothing;\n"
        trusting = [("proofs/count.c", LEMMA_BODY, ""), ("proofs/trusted.txt", "", line)]
        self.assertEqual(run_gate(*trusting).returncode, 0)
        self.refuses("assumes a contract", *trusting, ("spec/count.h", "count(0) == 0", "count(0) == 1"))

    def test_recursion_that_does_not_decrease(self) -> None:
        for old, new in [(STEP, "count(n) + 1"), (STEP, "count(n - 1) + count(n + 1)"), ("n <= 0", "n == 0"),
                         ("? 0", "? count(n - 1)"), ("? 0", "? (n == 0 ? 0 : count(n - 1))"),
                         (STEP, "(\\let n = n + 1; count(n - 1) + 1)")]:
            with self.subTest(new):
                self.refuses("count has no decreasing argument", ("spec/count.h", old, new))

    def test_recursive_predicate(self) -> None:
        self.refuses("liar has no decreasing", ("spec/count.h", "\n", "/*@ predicate liar(integer n) = !liar(n); */\n"))

    def test_lemmas_that_rest_on_each_other(self) -> None:
        other = "/*@ ghost /@ terminates \\true; assigns \\nothing; ensures 0 == 1; @/ void lemma_other(void); */\n"
        body = '#include "count.h"\n/*@ ghost void lemma_other(void) { lemma_start(); } */\n'
        self.refuses("rest on each other", ("spec/count.h", "\n", other), ("proofs/other.c", "", body),
                     ("proofs/count.c", "{}", "{ lemma_other(); }"))

    def test_lemma_on_the_reals_serves_doubles_only_if_it_speaks_of_values(self) -> None:
        run = run_gate(*IN_DOUBLES)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        for old, new in [("is_same(a, a)", r"\is_finite(a)"), ("is_same(a, a)", "(double)(a / 3) == a / 3"),
                         ("is_same(a, a)", "0.1d == 0.1"), ("is_same(a, a)", "g == g"),
                         ("is_same(a, a)", "g.offset == g.offset"),
                         ("is_same(a, a)", r"\forall real r; \exists double d; d == r"),
                         ("x == y", r"\eq_double(x, y)"), ("assigns \\nothing; ensures same", "ensures same")]:
            with self.subTest(new):
                self.refuses("ieee_user.c: assumes a contract", *IN_DOUBLES, ("spec/same.h", old, new))

    def test_lemma_that_means_something_else_in_doubles(self) -> None:
        self.refuses("ieee_user.c: assumes a contract", *IN_DOUBLES, ("spec/same.h", "x == y", "x == y + GAP"),
                     ("proofs/same.c", "", "#define GAP 0\n"), ("proofs/ieee_user.c", "", "#define GAP 1\n"))

    def test_code_proved_on_the_reals_does_not_serve_doubles(self) -> None:
        declared = "/*@ requires n >= 0; terminates \\true; assigns \\nothing; ensures \\result == n / 2; */\n"
        self.refuses("ieee_user.c: assumes a contract", ("proofs/ieee_user.c", "", declared + "int ref_half(int n);"))

    def test_lemma_in_doubles_does_not_serve_the_reals(self) -> None:
        self.refuses("same.c: assumes a contract", *IN_DOUBLES, ("proofs/same.c", SAME_BODY, ""),
                     ("proofs/ieee_user.c", '.h"\n', '.h"\n' + SAME_BODY))

    def test_code_hidden_from_the_prover(self) -> None:
        self.refuses("may differ", ("ref/half.c", "    return", "#ifndef __FRAMAC__\nn++;\n#endif\nreturn"))

    def test_header_function_that_no_file_proves(self) -> None:
        self.refuses("ref_two is in no file", ("ref/two.h", "", "static inline int ref_two(void) { return 2; }\n"))


if __name__ == "__main__":
    unittest.main()
