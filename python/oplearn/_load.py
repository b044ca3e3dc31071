"""Finding the C library and loading it."""
import ctypes
import os


def load() -> ctypes.CDLL:
    # This loads the package's liboplearn.so, and keeps it on the program's allocator: see allocator.c.
    packaged = os.path.join(os.path.dirname(__file__), "front-oplearn.so")
    path = os.environ.get("OPLEARN_LIBRARY") or (packaged if os.path.exists(packaged) else "liboplearn.so.0")
    try:
        # MKL, which PyTorch loads, exports its own partial FFTW under FFTW's names: prefer the library's.
        return ctypes.CDLL(path, mode=getattr(os, "RTLD_DEEPBIND", 0))
    except OSError as error:
        raise ImportError(f"cannot load oplearn's C library: {error}. Install the wheel that 'make wheel' builds, "
                          "which has all that it needs, or name another copy in $OPLEARN_LIBRARY") from error
