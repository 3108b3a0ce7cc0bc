"""The report for a sponsor."""
