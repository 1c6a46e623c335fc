# Each target sets up what it needs: GL libraries, a virtual environment, the packages.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-linear-path lint bench wheels drivers art reference system

demo: .venv/ready
	@if [ "$$(uname)" != Linux ] || [ -n "$$DISPLAY" ]; then $(BIN)/renderer demo; else \
		echo "There is no display, so the game plays itself into a file."; \
		mkdir -p build && $(BIN)/renderer demo --seconds 12 -o "$(CURDIR)/build/demo.webp"; fi

test: .venv/ready-dev
	@.ci/system-packages --optional xvfb xdotool libfribidi0 fonts-dejavu-core fonts-lohit-deva fonts-noto-color-emoji
	$(BIN)/pytest -n 2
	@$(MAKE) --no-print-directory test-linear-path

# Most tests draw too little to start llvmpipe's linear path, so those whose pictures it changes are run again on it.
test-linear-path: .venv/ready-dev
	RENDERER_LINEAR_PATH=on $(BIN)/pytest -n 2 -q tests/engine tests/test_gallery.py \
		$(addprefix tests/features/,effects lights liquids sprites text tiles)

lint: .venv/ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# arcade pins an older Pillow, so the peers get an environment of their own.
bench: .venv-bench/ready
	@.ci/system-packages --optional xvfb
	.venv-bench/bin/python tests/benchmarks/run.py $(ONLY)

wheels: .venv/ready
	$(BIN)/pip install --quiet uv
	PATH="$(CURDIR)/$(BIN):$$PATH" .ci/wheels

drivers: .venv/ready-dev
	@.ci/system-packages --optional xvfb xdotool
	.ci/drivers $(ONLY)

art: .venv/ready
	$(BIN)/python assets/source/make_assets.py

reference: .venv/ready-dev
	PYTHONPATH=tests $(BIN)/python -m reference

system:
	@PYTHON="$(PYTHON)" .ci/system-packages

.venv/ready: pyproject.toml | system
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/ready-dev: .venv/ready
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@

.venv-bench/ready: pyproject.toml | system
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/pip install --quiet --editable ".[bench]"
	@touch $@
