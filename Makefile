PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test test-system lint dev bench

demo: $(VENV)/.installed .env ## Generate the example story into out/ and score BM25 on the sample benchmark, at no cost
	@# A key is hidden, so that a first run is free. Once a model has written the story, it stays that model's.
	@grep -qs '"written_by_model": true' out/dataset.json || export DEEPSEEK_API_KEY= LOOM_PROVIDER=; \
	$(BIN)/loom generate --story stories/example
	$(BIN)/loom eval benchmarks/sample/locomo.json --system bm25 --types hard --provider draft --report evaluations/demo.html
	@echo "Open evaluations/demo.html to see what BM25 missed in the sample benchmark, and out/review.html to read the generated story."

test: $(VENV)/.installed .env
	$(BIN)/pytest --quiet --numprocesses auto

test-system: export FASTEMBED_CACHE_PATH ?= $(CURDIR)/.cache/embeddings
test-system: $(VENV)/.installed-system ## Needs Chromium, Postgres, Redis and llama.cpp: see .ci/run
	@# Downloads the embedding model, so that the tests can stay offline.
	$(BIN)/python -c 'from loom_pipeline.evaluation.systems.embeddings import Embedder; Embedder()'
	$(BIN)/pytest --quiet -m system

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

dev: $(VENV)/.installed .env
	$(BIN)/loom dev

bench: $(VENV)/.installed
	$(BIN)/python -m tests.bench

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Loom needs Python 3.11 to 3.14: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) '.[dev]'
	@touch $@

$(VENV)/.installed-system: $(VENV)/.installed
	$(INSTALL) '.[dev,cluster,embeddings,mem0,system-tests]'
	@touch $@

# Plain `dagster dev` reads this, and needs an absolute path. Your keys can go here too.
.PHONY: .env
.env:
	@grep -qs '^DAGSTER_HOME=' .env || printf "\nDAGSTER_HOME='%s/dagster_home'\n" "$(CURDIR)" >> .env
