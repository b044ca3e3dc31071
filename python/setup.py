"""Builds the C library and the command into the package, reusing the objects in $OPLEARN_BUILD if that is set."""
import os
import pathlib
import re
import shutil
import subprocess
import tempfile

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:
    from wheel.bdist_wheel import bdist_wheel

CHECKOUT = pathlib.Path(__file__).resolve().parent.parent
VERSION = re.findall(r"^VERSION := (\S+)", (CHECKOUT / "Makefile").read_text(), re.M)[0]


class BuildWithBinaries(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        build = os.environ.get("OPLEARN_BUILD")
        settings = [f"BUILD={build}"] if build else [f"BUILD={scratch}/c", "CFLAGS=-O2"]
        if subprocess.run(["make", f"-j{os.cpu_count() or 1}", *settings, "python-binaries"], cwd=CHECKOUT).returncode:
            raise SystemExit("oplearn's C library did not build; 'make deps all' in a checkout installs what it needs")
        shutil.copytree(CHECKOUT / (build or f"{scratch}/c") / "python", os.path.join(self.build_lib, "oplearn"),
                        dirs_exist_ok=True)


class PlatformDistribution(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):  # type: ignore[misc]
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


# Nothing is built in the checkout, where a module that has since been deleted would linger and be packaged.
with tempfile.TemporaryDirectory() as scratch:
    setup(version=VERSION, distclass=PlatformDistribution,
          cmdclass={"build_py": BuildWithBinaries, "bdist_wheel": WheelForAnyPython},
          options={"build": {"build_base": scratch}, "egg_info": {"egg_base": scratch}})
