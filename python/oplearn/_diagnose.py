"""Which error limits a model."""
from typing import Any, Optional

from numpy.typing import ArrayLike

from ._interrupt import interruptible
from ._library import Handle, call_for_json
from ._options import options_of
from ._views import view_of, view_or_null


def diagnose(x: ArrayLike, y: Optional[ArrayLike] = None, **options: Any) -> dict[str, Any]:
    """Splits the test error of fit(x, y, **options) by cause, from these samples alone.

    The result is what `oplearn diagnose --json` prints: each term in mse units, "standard_errors", the "dominant"
    term, "advice" with its "flags" and "drop", "warnings" and the curves.
    """
    with interruptible():
        diagnosis = Handle("diagnosis", "diagnose", view_of(x), view_or_null(y), options_of(options))
    return call_for_json("diagnosis_describe", diagnosis)
