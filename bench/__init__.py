"""Benchmarks. Each compares two things in one run and prints the ratio."""
