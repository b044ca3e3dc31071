"""Finding the C library and loading it."""
import ctypes
import os


def load() -> ctypes.CDLL:
    bundled = os.path.join(os.path.dirname(__file__), "liboplearn.so")
    path = os.environ.get("OPLEARN_LIBRARY") or (bundled if os.path.exists(bundled) else "liboplearn.so.0")
    try:
        # MKL, which PyTorch loads, exports its own partial FFTW under FFTW's names: prefer the library's.
        return ctypes.CDLL(path, mode=getattr(os, "RTLD_DEEPBIND", 0))
    except OSError as error:
        raise ImportError(f"cannot load oplearn's C library: {error}. It needs the system's FFTW, OpenBLAS, LAPACKE, "
                          "libzip and Jansson; $OPLEARN_LIBRARY can name another copy of it") from error
