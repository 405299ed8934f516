"""Learning the models that the methods use."""
