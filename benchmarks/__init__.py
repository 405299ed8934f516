"""Time conceptsum beside its peers: `python -m benchmarks --help`."""
