"""Every flag is a keyword, and editors know them."""
import inspect
import pathlib
import re
import subprocess
import sys
import typing

import pytest

import oplearn as opl

PACKAGE = pathlib.Path(opl.__file__).parent
CALLS = {"fit": opl.fit, "predict": opl.Model.predict, "eval": opl.Model.evaluate, "diagnose": opl.diagnose,
         "check": opl.Model.check, "info": opl.info, "bound": opl.bound, "calibrate": opl.Model.calibrate,
         "experiment": opl.experiment, "generate": opl.generate, "merge": opl.Accumulator.solve,
         "transform": opl.transform}
# A result is a dict, and nothing is printed.
ABOUT_PRINTING = {"help", "json", "quiet"}
# A model or an Accumulator is returned, and has save.
ABOUT_SAVING = {"fit": {"output", "partial"}, "merge": {"output", "partial"}, "calibrate": {"output"}}


def flags_of(oplearn, command):
    flags = re.findall(r"^ +(?:-\w, )?--([a-z-]+)(?= |$)", oplearn(command, "--help").split("\n\n", 1)[1], re.M)
    return {flag.replace("-", "_") for flag in flags}


def test_every_command_has_a_call(oplearn):
    assert set(re.findall(r"^  (\w+)  ", oplearn("--help"), re.M)) == set(CALLS)


@pytest.mark.parametrize("command", CALLS)
def test_every_flag_has_a_typed_and_documented_keyword(oplearn, command):
    flags, call = flags_of(oplearn, command), CALLS[command]
    assert flags >= {"json", "quiet"} | ABOUT_SAVING.get(command, set())
    keywords = inspect.signature(call).parameters
    for flag in flags - ABOUT_PRINTING - ABOUT_SAVING.get(command, set()):
        assert flag in keywords, f"--{flag} has no keyword; run `make keywords`, or add it to {call.__name__}"
        assert keywords[flag].annotation not in (inspect.Parameter.empty, typing.Any)
        text = (opl.fit if flag == "parameters" else call).__doc__
        assert re.search(rf"`{flag}`|^ +{flag}$", text, re.M), f"{call.__name__} does not document {flag}"


def test_the_estimator_and_the_accumulator_list_fits_options():
    options = set(inspect.signature(opl.fit).parameters) - {"x", "y", "parameters"}
    assert set(inspect.signature(opl.OperatorRegressor).parameters) == options
    assert set(inspect.signature(opl.Accumulator).parameters) == options


def test_the_types_are_those_of_the_librarys_lists():
    written = subprocess.run([sys.executable, "-B", PACKAGE.parent / "write_keywords.py"], capture_output=True,
                             text=True, check=True).stdout
    assert written == (PACKAGE / "_keywords.py").read_text(), "run `make keywords`"


def test_numpy_is_all_that_it_needs():
    script = """if 1:
        import sys
        sys.modules.update(dict.fromkeys(["sklearn", "torch", "xarray", "scipy", "matplotlib", "IPython",
                                          "typing_extensions", "pandas"]))
        from oplearn import *
        x, y = generate("heat", 20, 16)
        model = OperatorRegressor(modes=4).fit(x, y).model_
        print(all("<svg" in it._repr_html_() for it in (model, model.evaluate(x, y), diagnose(x, y))))
        try:
            OperatorRegressor().predict(x)
        except NotFittedError as error:
            print(isinstance(error, ArgumentError))"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "True\nTrue\n"


def test_importing_it_imports_no_large_package():
    script = "import sys, oplearn; print(sorted({'sklearn', 'torch', 'xarray', 'IPython'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
