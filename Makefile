PYTHON ?= python3
CORPORA ?= ../shared/corpora
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint models

# Exit status 1 only means that hard sentences were found, which is the point of the demo.
demo: models
	$(BIN)/stumble check examples/tenant-notice.md || test $$? -eq 1

test: lint models
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

models: $(INSTALLED)
	$(BIN)/stumble download

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[train,dev]"
	touch $@
