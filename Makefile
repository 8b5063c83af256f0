PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# $(INSTALLED)-GROUP is written once that dependency group of pyproject.toml is installed.
INSTALLED := $(VENV)/installed
CHECK_VERSIONS := $(or $(wildcard $(BIN)/python),$(PYTHON)) -m book._ext.versions
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
# uv installs no bytecode, so Python must be free to cache each module at its first import.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: book test test-unit serve figures notebooks numbers names lesson quiz lint bench pdf pins
.PHONY: clean check-node
.NOTPARALLEL: # the groups share one environment

book: check-node $(INSTALLED)-book
	$(BIN)/python -m book._ext book
	@echo "Open _build/html/index.html in a browser, or run: make serve"

test: check-node $(INSTALLED)-test
	$(PYTEST)

test-unit: $(INSTALLED)-test
	$(PYTEST) -m "not slow" $(addprefix tests/,core display exercises leaks reference scoring shift tables)

serve: book
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

figures: $(INSTALLED)-book
	$(BIN)/python -m figures_src $(PAGE)

notebooks numbers names: $(INSTALLED)-book
	$(BIN)/python -m book._ext $@ $(PAGE)

lesson: check-node $(INSTALLED)-book
	@test -n "$(PAGE)" || { echo "Name a page of book/, as in: make lesson PAGE=leaks"; exit 1; }
	$(BIN)/python -m book._ext lesson $(PAGE)

quiz: $(INSTALLED)-book
	$(BIN)/python -m book._ext.quiz --seed "$(SEED)" --lessons "$(LESSONS)" --versions "$(VERSIONS)" --questions "$(QUESTIONS)"

pdf: book $(INSTALLED)-pdf
	$(BIN)/python -m book._ext.pdf

lint: $(INSTALLED)-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --exclude '*.ipynb' --exclude '*.md' .
	$(BIN)/mypy

bench: $(INSTALLED)-test
	$(BIN)/python -m tests.benchmarks $(ONLY)

pins: $(INSTALLED)-uv
	{ echo "# Written by 'make pins' from pyproject.toml."; echo "-e ."; \
	  $(BIN)/uv pip compile pyproject.toml --all-extras --group installer --group lint --group test \
	    --universal --python $(BIN)/python --system-certs --no-header --no-annotate --quiet; } > requirements.new
	mv requirements.new requirements.txt
	{ echo "# The server's extensions. Written by 'make pins' from the root requirements.txt."; \
	  grep -E '^(anywidget|ipywidgets|jupyterlab-myst|jupyterlab-widgets)==' requirements.txt; } > .binder/requirements.txt

clean:
	rm -rf _build

check-node:
	@$(CHECK_VERSIONS) --node

$(INSTALLED)-uv: requirements.txt .python-version
	@$(CHECK_VERSIONS)
	test -e $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet $(shell grep '^uv==' requirements.txt)
	@touch $@

$(INSTALLED)-%: $(INSTALLED)-uv pyproject.toml
	grep == requirements.txt | $(BIN)/uv pip install --quiet --python $(BIN)/python --system-certs \
	  --constraints - --editable '.[notebooks]' --group $*
	@touch $@
