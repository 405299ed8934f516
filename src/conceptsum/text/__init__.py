"""Documents to sentences, tokens and units."""
