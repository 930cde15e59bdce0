"""Working the pointer from a `Cursor`'s actions. Nothing here is imported until a game has one."""
