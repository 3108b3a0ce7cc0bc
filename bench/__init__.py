"""Benchmarks. Each compares within one run, and prints Markdown for the docs."""
