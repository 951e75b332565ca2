# Each target first installs what it needs into .venv. Choose the Python with PYTHON=python3.14.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: battle install test test-full notebooks pictures test-slow lint
.PHONY: bench bench-scale bench-regression bench-gpu

battle: $(VENV)/installed
	$(BIN)/swjax run 73_easting --seeds 4096

install: $(VENV)/installed

test: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadscope

test-full: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m 'full and not slow'

# At full size, keeping their outputs.
notebooks: $(VENV)/installed-dev
	$(BIN)/python -m tests.notebooks

pictures: $(VENV)/installed-dev
	$(BIN)/python -m tests.pictures

test-slow: $(VENV)/installed-dev
	$(BIN)/pytest -m slow

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes @biomejs/biome@2 ci

RESULTS = $(shell $(BIN)/python -m bench.hardware)
BASE ?= main

bench: bench-scale
	$(BIN)/pytest bench/test_engine.py --benchmark-json=$(RESULTS)/engine.json
	$(BIN)/pytest bench/test_combined_arms.py --benchmark-json=$(RESULTS)/combined_arms.json
	$(BIN)/pytest bench/test_ranks.py --benchmark-json=$(RESULTS)/ranks.json
	$(BIN)/pytest bench/test_sweeps.py bench/test_gradients.py \
		--benchmark-json=$(RESULTS)/gradients_and_sweeps.json
	$(BIN)/pytest bench/test_calibration.py --benchmark-json=$(RESULTS)/calibration.json
	$(BIN)/pytest bench/test_studies.py --benchmark-json=$(RESULTS)/studies.json
	$(BIN)/pytest bench/test_replay.py --benchmark-json=$(RESULTS)/replay.json

# With an empty cache, so that compile times are those of a first launch.
bench-scale: $(VENV)/installed-dev
	$(BIN)/pip install --quiet --editable '.[bench]'
	cache=$$(mktemp -d); trap 'rm -r $$cache' EXIT; for part in scale peers commands; do \
		JAX_COMPILATION_CACHE_DIR=$$cache/$$part \
		$(BIN)/pytest bench/test_$$part.py --benchmark-json=$(RESULTS)/$$part.json || exit; \
	done

bench-regression: $(VENV)/installed
	$(BIN)/python -m bench.regression $(BASE)

bench-gpu: $(VENV)/installed-dev
	$(BIN)/pip install --quiet --editable '.[cuda]'
	$(BIN)/python -m bench.gpu_check

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed
