"""Bounds on one answer. All but the last are counted, not timed, so a verdict is the same on every machine."""

MAX_LENGTH = 40_000  # characters
MAX_TOKENS = 2_000  # numbers, names and signs
MAX_NESTING = 40  # brackets, powers and functions inside one another
MAX_DEPTH = 150  # operations in a row, which keeps every walk of a tree within Python's stack
MAX_DIGITS = 30_000  # a value lies between 10^-MAX_DIGITS and 10^MAX_DIGITS, or is zero
MAX_BITS = 99_658  # the same in binary
MAX_TERMS = 10_000  # in one sum or product

PRECISION = 256  # bits, at the first try
MAX_PRECISION = 32_768

# A unit of work is about one operation on small numbers.
STUDENT_WORK = 100_000
COMPARISON_WORK = 1_000_000  # for a formula at all its points
AUTHOR_WORK = 5_000_000

PROOF_SECONDS = 10.0
