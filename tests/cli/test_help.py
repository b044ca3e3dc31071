"""What --help says of options that several models take."""
import re

import pytest


@pytest.mark.parametrize("command, line, words", [
    ("fit", "  --ridge", ["map's", "kernel"]), ("fit", "  --bound", ["multiplier", "linear"]),
    ("fit", "  --rcond", ["diagonal", "linear"]), ("fit", "  --learning-rate", ["unless", "constant"]),
    ("bound", "Evaluate", ["Fourier multiplier"]),
])
def test_a_text_covers_every_case(oplearn, command, line, words):
    text = re.search(f"^{line} .*", oplearn(command, "--help"), re.M).group()
    assert [word for word in words if word not in text] == []
