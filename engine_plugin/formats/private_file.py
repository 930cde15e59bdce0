"""Making a file that only its owner can read."""

import os
import stat
import sys
from typing import BinaryIO

_OWNER_ONLY = 0o600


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
