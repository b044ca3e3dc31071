"""Starts the `oplearn` command. This is outside the package so that it need not import NumPy and load the library."""
import os
import sys
from typing import NoReturn


def main() -> NoReturn:
    package = os.path.join(os.path.dirname(__file__), "oplearn")
    command = os.path.join(package, "oplearn")
    # The loader looks for libraries beside the command. It learns where that is from /proc, or in a chroot from this.
    os.environ["LD_ORIGIN_PATH"] = package
    try:
        # The command takes over this process, so signals reach it and the exit status is its own.
        os.execv(command, ["oplearn", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"oplearn: cannot run {command}: {error.strerror}; in a checkout, the command is build/oplearn")
