"""Jinja templates for sheets, keys, pages, reports and exports."""
