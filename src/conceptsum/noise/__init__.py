"""The noise filter: a learned estimate, for each unit, of the share of human summaries that would hold it."""
