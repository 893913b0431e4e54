"""A course: roster, assignments, issued work, marks and reports."""
