"""The plain values that sources report and queries return."""
