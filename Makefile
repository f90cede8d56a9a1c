PYTHON ?= python3
BIN := .venv/bin

.PHONY: run app test test-long lint check-windows benchmark lock

run: .venv/run.ready
	$(BIN)/nodice serve $(ARGS)

# One file, dist/nodice, that needs no Python. It runs on the kind of system that builds it.
app: .venv/dev.ready
	$(BIN)/python packaging/build.py

test: .venv/dev.ready
	$(BIN)/python scripts/install_chromium.py
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

# The tests of random games, on about twice as many states as CI has time for.
test-long: .venv/dev.ready
	NODICE_TEST_LONG=1 $(BIN)/pytest -n auto --dist worksteal tests/table $(ARGS)

lint: .venv/dev.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint src/nodice/web/templates --lint
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings .

# Needs Debian and micromamba.
check-windows: .venv/dev.ready
	$(BIN)/python scripts/check_windows.py $(ARGS)

# Needs Linux and Node.js 20.11 or later.
benchmark: .venv/dev.ready
	$(BIN)/python -m benchmarks.fights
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
