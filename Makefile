PYTHON ?= python3
BIN := .venv/bin
PACKAGES := $(wildcard *_coqe)
# The version that the tests and the figures were checked on.
TORCH ?= torch==2.13.0

.PHONY: demo test lint bench accuracy tables row ship

.venv/installed: setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet $(TORCH)
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

demo: .venv/installed
	mkdir -p demo
	$(BIN)/coqe extract --text "The K30 has a worse zoom than the K50, but it is cheaper. 新款的油耗比老款低很多。"
	$(BIN)/coqe extract examples/reviews.csv -o demo/comparisons.jsonl --overwrite
	$(BIN)/coqe report demo/comparisons.jsonl -o demo/report.html --filter rating --filter date --overwrite

test: lint
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(PACKAGES) benchmarks train.py push_to_hub.py
	$(BIN)/lint-imports

# These two need COQE_DATA_DIR and COQE_REVIEWS_DIR.
bench: .venv/installed
	$(BIN)/python -m benchmarks.speed

accuracy: .venv/installed
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.exits

tables: .venv/installed
	$(BIN)/python -m benchmarks.tables

# One row of the paper's tables: make row RECIPE=paper-lstm CORPUS=car
row: .venv/installed
	$(BIN)/coqe train $(RECIPE) --corpus $(CORPUS) --overwrite
	$(BIN)/python -m benchmarks.paper_row $(RECIPE) $(CORPUS)

ship: .venv/installed
	cp $(addprefix runs/shipped/,config.json model.safetensors tokenizer.json tokenizer_config.json README.md) modeling_coqe/
	$(BIN)/python -m training_coqe.tokenizer_files modeling_coqe
