# Each target sets up its own locked environment in .venv. Only Python 3.11+ and make are needed.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lock

demo: .venv/base.installed
	$(BIN)/exgen demo

test: .venv/test.installed
	$(BIN)/pytest -q -n auto

.venv/%.installed: requirements/%.lock pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --require-hashes --no-deps -r $<
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

# After a change of dependencies. It needs uv. The smaller sets take their versions from the largest.
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate pyproject.toml
lock:
	$(LOCK) --group ci -o requirements/ci.lock
	$(LOCK) --group test -c requirements/ci.lock -o requirements/test.lock
	$(LOCK) --group base -c requirements/ci.lock -o requirements/base.lock
