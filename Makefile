PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal

# Or each of pytest's workers compiles the source and the tests again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test check lint messages bench clean

run: .venv/installed
	@$(BIN)/judge run

test: .venv/installed-dev
	$(PYTEST) $(PYTEST_FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check: lint
	$(PYTEST) tests/unit

messages: .venv/installed-dev
	$(BIN)/pybabel -q extract -F pyproject.toml -k msg -k counted:2,3 -k error -k warn_at:2 -k doubt --no-location --sort-output \
		-o .venv/judge.pot judge
	$(BIN)/pybabel -q update -D judge -i .venv/judge.pot -d judge/i18n --no-fuzzy-matching \
		--ignore-obsolete --ignore-pot-creation-date --no-wrap
	$(BIN)/pybabel -q compile -D 'judge external' -d judge/i18n

bench: .venv/installed-dev .bench/peers/installed
	@$(BIN)/python -m compileall -q judge
	$(BIN)/python -m bench --peers .bench/peers/bin $(BENCH_FLAGS)

clean:
	rm -rf .venv .bench .judge

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'judge needs Python 3.11 or later: make PYTHON=python3.12' >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,serve,cluster,postgresql]'
	@touch .venv/installed $@

.bench/peers/installed:
	$(PYTHON) -m venv .bench/peers
	.bench/peers/bin/pip install --quiet problemtools bapctools online-judge-tools setuptools
	@touch $@
