"""Finite probability in exact arithmetic. A value that is no probability is a `ValueError`."""
