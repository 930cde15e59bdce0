"""Reading users' text files within a limit, and writing them atomically."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

AnyPath = str | os.PathLike[str]
_LONGEST_SAVE = 10.0  # seconds


def config_folder() -> Path:
    """Where this user's profiles and imported mappings are kept."""
    import platformdirs

    return platformdirs.user_config_path("esper-input", appauthor=False, roaming=True)


def real_path(path: AnyPath) -> Path:
    """The file that a user's path means: `~` is the home folder, and links are followed."""
    return Path(os.path.realpath(os.path.expanduser(path)))


def read_text(path: AnyPath, limit: int, error: type[Exception], errors: str = "strict") -> str:
    """Read UTF-8 text, with any BOM dropped and line ends as they are. A file over the limit raises `error`."""
    with open(os.path.expanduser(path), "rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise error(f"{path}: the file is over the limit of {limit / 1e6:g} MB")
    try:
        return data.decode("utf-8-sig", errors)
    except UnicodeDecodeError as cause:
        line = data.count(b"\n", 0, cause.start) + 1
        raise error(f"{path}: line {line} is not UTF-8; save the file as UTF-8") from None


@contextmanager
def locked(path: AnyPath) -> Iterator[None]:
    """Keep other processes from saving to a file's folder, and make that if need be. An `OSError` names the file."""
    folder = real_path(path).parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as unlock:
            _lock(folder, unlock)
            yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


def write_atomically(path: AnyPath, text: str, set_aside: bool = False) -> None:
    """Replace a `locked` file in one step. A link is followed, and permissions are kept, as the old file can be."""
    target = real_path(path)
    temporary = target.with_name(".esper-input.tmp")  # always the same, so a killed save's is gone after the next
    temporary.unlink(missing_ok=True)
    try:
        with open(temporary, "x", encoding="utf-8", newline="") as file:
            if target.exists() and sys.platform != "win32":
                temporary.chmod(target.stat().st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if set_aside:
            names = (target.with_name(f"{target.name}.unreadable-{number}") for number in count(1))
            _when_free(os.rename, target, next(name for name in names if not os.path.lexists(name)))
        _when_free(os.replace, temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _lock(folder: Path, unlock: ExitStack) -> None:
    if sys.platform == "win32":  # where a file cannot be deleted while it is open, and so is a lock
        lock = folder / ".esper-input.lock"
        while True:
            _when_free(lock.unlink, True, seconds=_LONGEST_SAVE)
            with suppress(FileExistsError):
                descriptor = os.open(lock, os.O_CREAT | os.O_EXCL)
                break
        unlock.callback(_delete_if_free, lock)
        unlock.callback(os.close, descriptor)
    else:
        import fcntl

        unlock.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
        with suppress(OSError):  # some network disks have no locks
            fcntl.flock(descriptor, fcntl.LOCK_EX)


def _delete_if_free(lock: Path) -> None:
    with suppress(OSError):  # the next to save has taken it already
        lock.unlink()


def _when_free(call: Callable[..., None], *arguments: object, seconds: float = 1.0) -> None:
    """Windows refuses while anything has the file open, as a virus scanner or an indexer does for a moment."""
    deadline = time.monotonic() + seconds
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return call(*arguments)
        time.sleep(0.005)
    call(*arguments)
