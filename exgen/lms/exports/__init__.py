"""An assignment as a file for another system. A target is a module with `export(request) -> Export`."""

TARGETS = ("moodle", "canvas", "qti21", "gradescope")
