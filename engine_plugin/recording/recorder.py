"""Streaming a game's input to a file that only its owner can read."""

import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from engine_plugin.components.common import logger
from engine_plugin.components.common.files import AnyPath
from engine_plugin.components.devices.observation import Observation
from engine_plugin.formats.recording import Encoder, Header, Opening, encode_header
from engine_plugin.systems.platform.system import Reason

Begin = Callable[[], tuple[Header, Opening]]
_OWNER_ONLY = 0o600


class Recorder:
    """An open recording. It writes each frame as it happens, so that a crash loses none, and stops if that fails."""

    def __init__(self, path: AnyPath, begin: Begin) -> None:
        """`begin` gives the header and the opening state. It is asked at the first frame, when both are settled."""
        self._path = path = os.path.expanduser(path)
        self._encoder, self._process_id = Encoder(), os.getpid()
        self._begin: Begin | None = begin
        self._file = create_private(path)  # a recording holds whatever was typed

    def write(self, now: float, observations: list[Observation], reason: Reason) -> None:
        """Add one read of the sources."""
        if os.getpid() != self._process_id:  # a forked child's frames are not the game's
            return
        if self._begin:
            self._write_header()
        if not self._file.closed:
            self._write(lambda: self._encoder.read(now, observations, reason))

    def close(self) -> None:
        """Stop recording."""
        self._write_header()
        with suppress(OSError):  # a full disk has been reported already
            self._file.close()

    def _write_header(self) -> None:
        if self._begin:
            (header, opening), self._begin = self._begin(), None
            self._write(lambda: encode_header(header) + self._encoder.opening(opening))

    def _write(self, line: Callable[[], bytes]) -> None:
        try:
            self._file.write(line())
            self._file.flush()
        except (OSError, ValueError, TypeError, RecursionError) as error:
            logger.warning("the recording %s has stopped: %s", self._path, error)
            self.close()


def create_private(path: str) -> BinaryIO:
    """Open a file for writing, emptied. A pipe or a device keeps its own permissions."""
    file = open(path, "wb", opener=lambda name, flags: os.open(name, flags, _OWNER_ONLY))  # noqa: SIM115
    try:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            _keep_from_others(path)
    except OSError:
        file.close()
        raise
    return file


if sys.platform == "win32":

    def _keep_from_others(path: str) -> None:
        """Windows ignores a mode, and goes by a list of who may do what."""
        import ctypes
        from ctypes import byref, c_ulong, c_void_p, c_wchar_p

        security, kernel = ctypes.WinDLL("advapi32", use_last_error=True), ctypes.WinDLL("kernel32")
        this_process, query, token_user, protected_list = c_void_p(-1), 8, 1, 0x80000004
        token, user, user_id, rules = c_void_p(), (c_void_p * 32)(), c_wchar_p(), c_void_p()
        try:
            if not (
                security.OpenProcessToken(this_process, query, byref(token))
                and security.GetTokenInformation(token, token_user, user, ctypes.sizeof(user), byref(c_ulong()))
                and security.ConvertSidToStringSidW(c_void_p(user[0]), byref(user_id))
                and security.ConvertStringSecurityDescriptorToSecurityDescriptorW(
                    f"D:P(A;;FA;;;{user_id.value})", 1, byref(rules), None
                )
                and security.SetFileSecurityW(path, c_ulong(protected_list), rules)
            ):
                raise ctypes.WinError(ctypes.get_last_error())
        finally:
            kernel.CloseHandle(token)
            kernel.LocalFree(user_id)
            kernel.LocalFree(rules)

else:

    def _keep_from_others(path: str) -> None:
        os.chmod(path, _OWNER_ONLY)
