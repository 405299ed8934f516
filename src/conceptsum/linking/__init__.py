"""Finding concepts in text, and weighing them in a network."""
