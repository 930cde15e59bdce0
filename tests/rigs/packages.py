"""Other versions of our libraries, for a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "build" / "packages" / sys.implementation.cache_tag


def environment_with(requirement):
    """This process's environment, with a package in front of the installed ones. It is fetched once."""
    folder = FOLDER / requirement.replace("==", "-")
    if not folder.exists():
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", f"{folder}.part"]
        subprocess.run([*install, "--upgrade", requirement], check=True, capture_output=True)
        os.rename(f"{folder}.part", folder)
    return os.environ | {"PYTHONPATH": str(folder)}
