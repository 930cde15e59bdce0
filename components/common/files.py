"""Reading users' text files within a limit, and writing them atomically."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

AnyPath = str | os.PathLike[str]
_RETRIES, _RETRY_SECONDS = 40, 0.025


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


def write_atomically(path: AnyPath, text: str) -> None:
    """Replace a file in one step, making its folder if need be. A link is followed, and permissions are kept."""
    target = real_path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "x", encoding="utf-8", newline="") as file:
            if target.exists():
                temporary.chmod(target.stat().st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _replace(new: Path, old: Path) -> None:
    """Windows refuses while anything has either file open, as a virus scanner or an indexer does for a moment."""
    for _ in range(_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return os.replace(new, old)
        time.sleep(_RETRY_SECONDS)
    os.replace(new, old)
