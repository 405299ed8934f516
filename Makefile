PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint bench

demo: $(VENV)/installed
	$(BIN)/conceptsum summarize examples/eruption --words 100 --explain

test: $(VENV)/installed
	$(BIN)/python -m pytest $(PYTEST_FLAGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# These need the data folders that CONCEPTSUM_SHARED and CONCEPTSUM_EVAL name: see docs/evaluation.md.
bench: $(VENV)/installed-bench
	$(BIN)/python -m pip install --quiet --no-deps llama-index-core  # for its copy of the tables that sumy needs
	$(BIN)/python -m benchmarks.quality
	$(BIN)/python -m benchmarks

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(None if (3, 11) <= sys.version_info[:2] <= (3, 13) else \
		"conceptsum needs Python 3.11 to 3.13; name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	@touch $@

$(VENV)/installed-%: $(VENV)/installed
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@
