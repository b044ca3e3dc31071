"""A pandas DataFrame as values and the library's labels. It imports nothing that the caller has not."""
import sys
from typing import Any, Optional

import numpy as np

from ._xarray import Labels, text_of


def is_table(data: Any) -> bool:
    return sys.modules.get("pandas") is not None and isinstance(data, sys.modules["pandas"].DataFrame)


def taken_apart(table: Any) -> tuple[Any, Optional[Labels]]:
    """The values, and as labels any names of its columns."""
    values = table.to_numpy()
    if values.dtype == object and all(dtype.kind in "biuf" for dtype in table.dtypes):
        values = table.to_numpy(float, na_value=np.nan)
    names = [text_of(name) for name in table.columns if isinstance(name, str)]
    return values, {"dimensions": [{}, {"texts": names}]} if len(names) == table.shape[1] else None
