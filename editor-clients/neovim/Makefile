# Each target obtains its programs from conda-forge. `test` needs the server in ../../.venv.

export ARGLS_TOOLS ?= $(abspath ../../.tools)

.PHONY: lint test

lint:
	@./check.sh lint

test:
	@./check.sh test
