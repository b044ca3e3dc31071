"""The library's statuses as exceptions, and its warnings."""


class Error(Exception):
    """Any failure of the library. The message names the cause and the way out."""


class ArgumentError(Error, ValueError):
    """An option that is wrong whatever the data."""


class DataError(Error, ValueError):
    """Values or shapes that cannot be used, or do not suit the options."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class FormatError(Error, ValueError):
    """A cut, damaged or foreign file."""


class OutOfMemoryError(Error, MemoryError):
    """An allocation failed, or a size is past the limits."""


class UnsupportedError(Error, NotImplementedError):
    """It needs a later version of the library."""


class NumericError(Error, ArithmeticError):
    """A computation diverged or failed its own check."""


class DataWarning(UserWarning):
    """Something doubtful that does not stop a call. The command prints the same ones."""


BY_STATUS: dict[int, type[Error]] = {
    1: ArgumentError, 2: DataError, 3: FileError, 4: FormatError, 5: OutOfMemoryError, 6: UnsupportedError,
    7: NumericError,
}
