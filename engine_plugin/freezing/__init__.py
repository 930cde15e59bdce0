"""PyInstaller's hook, which it finds through the `pyinstaller40` entry point."""

import os


def hook_folders() -> list[str]:
    """Where the hook is."""
    return [os.path.dirname(__file__)]
