PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run app quick test snapshots lint bench lock schema

run: $(READY)
	@$(BIN)/python -m solver classic

app: $(READY)
	@$(BIN)/python -m solver app

quick: $(READY)
	$(BIN)/python -m pytest --quiet --numprocesses auto -m "not slow"

test: $(READY)
	$(BIN)/python -m pytest --numprocesses auto

snapshots: $(READY)
	UPDATE_SNAPSHOTS=1 $(BIN)/python -m pytest tests/test_snapshots.py

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/pip install --quiet --constraint requirements-dev.lock --group bench
	$(BIN)/python -m benchmarks.solve

schema: $(READY)
	$(BIN)/python -m solver.files.schema > docs/board.schema.json

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --extra print \
		--group dev --no-header --no-annotate --output-file requirements-dev.lock

$(READY): pyproject.toml requirements-dev.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	@echo "Setting up .venv. This takes a minute, once." >&2
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.lock
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@$(BIN)/python -m compileall -q solver
	@touch $@
