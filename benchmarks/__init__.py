"""Speed and memory. scripts/bench runs all of these."""
