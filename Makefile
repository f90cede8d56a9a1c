PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmark lock

run: .venv/run.ready
	$(BIN)/nodice serve $(ARGS)

test: .venv/dev.ready
	$(BIN)/python scripts/install_chromium.py
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/dev.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings .

# Needs Linux and Node.js 20.11 or later.
benchmark: .venv/run.ready
	npm install --silent --prefix benchmarks/server --no-package-lock
	node benchmarks/server/run.mjs $(ARGS)

# Needs uv. These files, unlike uv.lock, hold no download addresses.
lock:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --extra postgres --group dev -o requirements/dev.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml -c requirements/dev.txt -o requirements/run.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "No Dice needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/%.ready: requirements/%.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement $< --editable .
	touch $@
