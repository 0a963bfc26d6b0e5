"""Simulated writing and scanning, for the demonstration, the tests and the benchmarks."""
