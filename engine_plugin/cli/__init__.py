"""The `esper-input` command."""
