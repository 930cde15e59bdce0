"""Real things to test against, shared with the benchmarks and scripts/play."""
