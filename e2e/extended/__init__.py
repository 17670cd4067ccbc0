"""The browser tests that only `scripts/check.py --all` runs."""
