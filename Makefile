# `make demo` and `make test` each install what they need, into .venv and .tools.

PYTHON ?= python3
BIN := .venv/bin
TRAINING_TESTS := tests/generator tests/test_training.py tests/test_side_training.py tests/test_devices.py
SYSTEM_TESTS := tests/test_install.py tests/test_steadiness.py
export ORT_DISABLE_TELEMETRY := 1
# The tests start Python hundreds of times, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lane-1 lane-2 lane-3 chromium lint test-python test-training test-neovim test-vscode
.PHONY: test-system bench bench-class steady screenshots clean

demo: .venv/base
	$(BIN)/argls analyze examples/school-start.md

# Three lanes of about equal length keep two cores busy, since the editors often wait.
test: .venv/dev .venv/distribution build/wheel chromium
	$(MAKE) --jobs 3 --output-sync=recurse lane-1 lane-2 lane-3

lane-1: CHECKS := test-vscode test-system
lane-2: CHECKS := test-python
lane-3: CHECKS := lint test-neovim test-training test-windows-quick
lane-1 lane-2 lane-3:
	$(MAKE) --jobs 1 $(CHECKS)

chromium:
	sh tests/readers/obtain-chromium.sh

lint: .venv/dev .venv/distribution
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-python: .venv/dev build/darwin-arm64/checked chromium .tools/arguebuf/installed tests/readers/node_modules/.package-lock.json
	$(BIN)/pytest $(addprefix --ignore=,$(TRAINING_TESTS) $(SYSTEM_TESTS))

test-system: .venv/dev
	$(BIN)/pytest $(SYSTEM_TESTS)

test-training: .venv/dev
	$(BIN)/pytest $(TRAINING_TESTS)

test-neovim test-vscode: test-%: .venv/dev
	$(MAKE) --jobs 1 -C editor-clients/$* lint test

screenshots:
	$(MAKE) -C editor-clients/vscode $@

bench: .venv/dev benchmarks/harper/node_modules/.package-lock.json
	$(BIN)/python -m benchmarks.typing_speed $(if $(CORPUS),--corpus $(CORPUS)) $(if $(ESSAYS),--essays $(ESSAYS))

bench-class: .venv/dev
	$(BIN)/python -m benchmarks.correcting_speed
	$(BIN)/python -m benchmarks.class_report --one-core

steady: .venv/dev
	$(BIN)/python -m benchmarks.soak
	$(BIN)/python -m benchmarks.fuzz

include distribution/rules.mk

clean:
	rm -rf .venv .tools build dist

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

# torch is installed first and by version, so that a CPU build is taken where there is one.
.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile torch==2.13.0
	$(BIN)/pip install --quiet --no-compile --editable '.[train,generator,dev]'
	touch .venv/base $@

.tools/arguebuf/installed:
	$(PYTHON) -m venv .tools/arguebuf
	.tools/arguebuf/bin/pip install --quiet --no-compile 'arguebuf>=2.7,<3'
	touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	npm ci --prefix $* --loglevel error
