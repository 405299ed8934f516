"""Measuring summaries and links against what people wrote."""
