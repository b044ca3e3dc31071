"""Progress bars, for a terminal and for a notebook."""
import html
import shutil
import sys
import threading
import time
from typing import TYPE_CHECKING, Any, Optional

if TYPE_CHECKING:
    from ._progress import Progress

_FIRST_AFTER, _THEN_EVERY = 0.5, 0.1  # seconds
_CELLS = 20


def in_notebook() -> bool:
    """Whether this is a Jupyter kernel, which will have imported IPython."""
    ipython: Any = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class Bar:
    """One that was asked for shows at once, and stays. Any other shows only while long work lasts."""

    def __init__(self, asked_for: bool) -> None:
        self._stays = asked_for
        self._next_time = time.monotonic() + (0 if asked_for else _FIRST_AFTER)
        self._latest: Optional["Progress"] = None
        self._is_drawn = False

    def __call__(self, progress: "Progress") -> None:
        self._latest = progress
        if time.monotonic() >= self._next_time:
            self._show(progress)
            self._next_time = time.monotonic() + _THEN_EVERY

    def _show(self, progress: "Progress") -> None:
        loss = "" if progress.loss is None else f", loss {progress.loss:.4g}"
        share = min(progress.done / progress.total, 1) if progress.total else 1
        self._draw(share, f"{progress.stage} {progress.done}/{progress.total}{loss}")
        self._is_drawn = True

    def close(self, complete: bool) -> None:
        if self._stays and self._latest is not None:
            self._show(self._latest._replace(done=self._latest.total) if complete else self._latest)
        if self._is_drawn:
            self._end()

    def _draw(self, share: float, text: str) -> None:
        raise NotImplementedError

    def _end(self) -> None:
        raise NotImplementedError


class _TerminalBar(Bar):
    _width = 0

    def _draw(self, share: float, text: str) -> None:
        # A line that wraps could not be drawn over.
        line = f"[{'#' * int(share * _CELLS):{_CELLS}}] {text}"[:shutil.get_terminal_size().columns - 1]
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def _end(self) -> None:
        print("\n" if self._stays else f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)


class _NotebookBar(Bar):
    _output: Any = None

    def _draw(self, share: float, text: str) -> None:
        from IPython.display import display
        shown = {"text/plain": text, "text/html": f'<progress value="{share:.3f}"></progress> {html.escape(text)}'}
        if self._output is None:
            self._output = display(shown, raw=True, display_id=True)
        else:
            self._output.update(shown, raw=True)

    def _end(self) -> None:
        if not self._stays:
            self._output.update({"text/plain": "", "text/html": ""}, raw=True)


def bar_for(wanted: Optional[bool]) -> Optional[Bar]:
    """Unasked, only the main thread draws one, and only where somebody watches."""
    if wanted is False or (wanted is None and threading.current_thread() is not threading.main_thread()):
        return None
    if in_notebook():
        return _NotebookBar(bool(wanted))
    return _TerminalBar(bool(wanted)) if wanted or _is_terminal(sys.stderr) else None


def _is_terminal(stream: Any) -> bool:
    """A program may have closed its stream, or replaced it with None or a logger."""
    return not getattr(stream, "closed", False) and hasattr(stream, "isatty") and bool(stream.isatty())
