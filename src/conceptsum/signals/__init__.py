"""Evidence about each sentence and each stem, one file for each source of it."""
