import enum


class ErrorCode(enum.Enum):
    INVALID_ARGUMENT = 1
    DEVICE_UNAVAILABLE = 2
    DEVICE_FAILED = 3
    WRONG_RESULT = 4
    CANCELLED = 5


class Error(Exception):
    """Why a whole call failed. A bad record or an invalid claim is a result, never an Error."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class _InvalidArgumentError(Error, ValueError):
    pass


def from_code(number: int, message: str) -> Error:
    code = ErrorCode(number)
    return (_InvalidArgumentError if code is ErrorCode.INVALID_ARGUMENT else Error)(code, message)


def invalid_argument(message: str) -> Error:
    return _InvalidArgumentError(ErrorCode.INVALID_ARGUMENT, message)
