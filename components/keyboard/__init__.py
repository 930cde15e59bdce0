"""The `Keyboard` and `TextField` components."""
