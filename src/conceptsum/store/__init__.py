"""The concept store: the user's SQLite file, and the sources that fill it."""
