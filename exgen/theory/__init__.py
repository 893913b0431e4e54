"""Reference solvers: pure, exact, and returning their steps as data."""
