"""Speed, measured beside its yardsticks: `uv run python -m benchmarks --help`."""
