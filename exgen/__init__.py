"""Generate, verify and grade exercises in learning theory and probability."""

__version__ = "0.1.0"
