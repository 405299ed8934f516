"""Summarizing a file of clusters, on local cores or a Dask cluster."""

from conceptsum.batch.run import Report, summarize_file, summarize_rows

__all__ = ["Report", "summarize_file", "summarize_rows"]
