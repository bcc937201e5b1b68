PYTHON ?= python3
BIN := .venv/bin
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist worksteal

.PHONY: demo test test-long test-postgres lint app bench pins

demo: .venv/run.stamp
	$(BIN)/heraut demo

test: .venv/dev.stamp
	$(PYTEST) -m "not long"

test-long: .venv/dev.stamp
	$(PYTEST) -m long

# The console's test of access visits every route, and so runs its queries.
ON_POSTGRES ?= tests/store tests/worker tests/console/test_access.py tests/cli/test_forget.py \
	--ignore tests/worker/test_soak.py

test-postgres: .venv/dev.stamp
	.ci/with-postgres env $(PYTEST) --maxprocesses 4 $(ON_POSTGRES)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

app:
	$(PYTHON) deploy/app/build.py

BENCHMARKS := idle section first_read history forums result live battle_royal reading hints demo app

bench: .venv/run.stamp app
	@set -e; for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name; done

pins: | $(BIN)/python
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

$(BIN)/python:
	$(PYTHON) -m venv .venv

BUILT_FROM := pyproject.toml hatch_build.py constraints.txt templates/translations/fr.po \
	docs/lettre.md $(wildcard docs/regles/*)
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.venv/run.stamp: $(BUILT_FROM) | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/dev.stamp: $(BUILT_FROM) | $(BIN)/python
	$(INSTALL) '.[dev]'
	touch $@
