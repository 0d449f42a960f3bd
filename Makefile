# Every target sets up what it needs in .venv. Choose a Python with: make run PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# The tests start hundreds of processes, which should share compiled code. numpy's spare threads would only spin.
# Many tests wait in real time, so four workers pay even on two cores.
PYTEST := PYTHONDONTWRITEBYTECODE= OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --quiet --numprocesses 4 --dist worksteal

.PHONY: run demo play doctor test quick lint check-install bench screenshots train train-par train-unseen

run play doctor: .venv/has-bot
	@$(BIN)/bigtwo $@

demo: .venv/has-demo
	@$(BIN)/bigtwo demo

test: .venv/has-dev
	$(PYTEST)

quick: .venv/has-dev
	$(PYTEST) --quick --numprocesses auto --maxprocesses 4

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check-install: .venv/has-dev
	$(BIN)/python -m tools.check_install

bench: .venv/has-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.bench $(PARTS)

screenshots: .venv/has-dev
	$(BIN)/python -m tools.screenshots

train: .venv/has-train
	$(BIN)/python -m tools.training $(DESIGN)

train-par: .venv/has-train
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.luck

train-unseen: .venv/has-bot
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.unseen

.venv/made:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "bigtwo needs Python 3.11 or newer. Name one like this: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-bot: pyproject.toml constraints.txt .venv/made
	$(INSTALL) .
	@touch $@

.venv/has-demo .venv/has-dev .venv/has-train: .venv/has-%: pyproject.toml constraints.txt .venv/made
	$(INSTALL) ".[$*]"
	@touch $@ .venv/has-bot
