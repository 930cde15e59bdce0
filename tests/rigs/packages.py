"""Other versions of our libraries, for a process of their own."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "build" / "packages" / sys.implementation.cache_tag
_FOR_WINDOWS = ("--platform", "win_amd64", "--python-version", "3.12", "--only-binary", ":all:")


def environment_with(*requirements, windows=False):
    """This process's environment, with some packages in front of the installed ones. They are fetched once."""
    folder = FOLDER / "-".join((*requirements, "windows") if windows else requirements).replace("==", "-")
    if not folder.exists():
        part = f"{folder}.{os.getpid()}"
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", part]
        subprocess.run([*install, *_FOR_WINDOWS * windows, *requirements], check=True, capture_output=True)
        with suppress(OSError):  # another process has just fetched them too
            os.rename(part, folder)
    return os.environ | {"PYTHONPATH": str(folder)}
