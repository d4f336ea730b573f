PYTHON ?= python3
BIN := .venv/bin
PIN := $(BIN)/uv pip compile -q --universal --python-version 3.11 --no-annotate --custom-compile-command "make pin"
# Without the bytecode cache, each test worker and each program that a test starts compiles everything again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-browser test-firefox test-services lint bench screenshots translations pin

run: .venv/.installed
	@exec $(BIN)/python manage.py serve

# Three workers keep two cores busy while a test waits for a timer.
test: .venv/.installed-dev
	$(BIN)/pytest -n 3 --dist worksteal --ignore tests/browser --ignore tests/services

test-browser: .venv/.installed-dev
	$(BIN)/pytest -n 3 --dist worksteal tests/browser

test-firefox: .venv/.installed-dev
	SHORTMARK_BROWSER=firefox $(BIN)/pytest -n 2 tests/browser/test_answering.py tests/browser/test_review.py

# Starts PostgreSQL, Redis and nginx on ports of its own; docs/developers/testing.md lists what must be installed.
test-services: .venv/.installed-dev
	$(BIN)/python -m tests.services.on_postgresql -n 2 --dist worksteal --ignore tests/services
	$(BIN)/pytest -n 2 --dist loadfile tests/services

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev .venv-bench/.installed
	$(BIN)/python -m benchmarks $(ONLY)

# Remakes docs/images. It needs Chromium.
screenshots: .venv/.installed-dev
	$(BIN)/python docs/screenshots.py

# After adding or changing a string: run this, fill in the .po files, and run it again. It needs gettext.
translations: .venv/.installed
	$(BIN)/python manage.py makemessages -v0 -l fr -l id --no-location --no-obsolete --no-wrap -i tests -i benchmarks -i deploy -i '*.toml'
	$(BIN)/python manage.py compilemessages -v0 -i '.venv*'

# Pins what pyproject.toml declares.
pin: .venv/.installed-dev
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

.venv/.installed: requirements.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info[:2] <= (3, 15) or sys.exit( \
		"Shortmark works with Python 3.11 to 3.15, and this is %d.%d. Name another, as in: make run PYTHON=python3.13" % sys.version_info[:2])'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -r requirements.txt
	@touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(BIN)/python -m pip install -q -r requirements-dev.txt
	@touch $@

# sentence-transformers, which the benchmarks compare with, needs torch and an older tokenizers than ours.
.venv-bench/.installed: benchmarks/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install -q -r benchmarks/requirements.txt
	@touch $@
