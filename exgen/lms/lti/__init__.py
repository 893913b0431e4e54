"""LTI 1.3, as the tool. A platform is an LMS, a context one of its courses, and an account one of its users."""
