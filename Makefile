# Every target does its own set-up. docs/testing.md has the details.

PYTHON ?= python3
WORKERS ?= 2
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest -n $(WORKERS) --dist loadfile

.PHONY: generate test quick lint bench tools

generate: .venv/.installed
	$(BIN)/bindsmith generate

test: .venv/.installed-dev
	$(PYTEST) $(ARGS)

quick: .venv/.installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/black --check .
	$(BIN)/mypy --strict
	$(BIN)/python -m tests.import_direction
	$(BIN)/bindsmith generate --check

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

tools: .venv/.installed
	$(BIN)/python -m tests.toolchains $(ARGS)

.venv/.installed: pyproject.toml hatch_build.py
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
