"""The built-in problems, loaded as an instructor's own bank is."""
