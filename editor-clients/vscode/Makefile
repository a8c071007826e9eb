# Each target installs what it needs: npm packages here, and code-server into $(ARGLS_TOOLS).

ARGLS_TOOLS ?= ../../.tools
CODE_SERVER_VERSION := 4.114.0
export CODE_SERVER := $(abspath $(ARGLS_TOOLS))/code-server-$(CODE_SERVER_VERSION)

BIN := node_modules/.bin
PACKAGES := node_modules/.package-lock.json

OBTAIN_EDITOR := sh scripts/obtain-editor.sh $(CODE_SERVER_VERSION)
skip = { echo "SKIPPED: $(1)"; [ "$$CI" != true ] || { echo "CI may skip nothing."; exit 1; }; }

.PHONY: vsix client lint test test-unit test-editor screenshots paint-time first-run clean
.DELETE_ON_ERROR:

vsix:
	$(MAKE) -C ../.. vsix

ifeq ($(shell command -v npm),)
lint test:
	@$(call skip,$@ of the VS Code client. It needs Node.js 20 or newer with npm.)
else
lint: $(PACKAGES)
	$(BIN)/tsc
	$(BIN)/eslint src test 'scripts/*.ts'
	$(BIN)/prettier --check --log-level warn .

test: test-unit test-editor
endif

test-unit: out
	node --test --test-reporter spec out/test/unit/*.test.js

# With ONLY='lens|hover', it runs the tests whose names match.
test-editor: out
	@if $(OBTAIN_EDITOR); then \
		$(MAKE) vsix ../../.venv/bin/argls && $(MAKE) -C ../.. build/linux-x64/checked && \
		node --test --test-reporter spec --test-concurrency 1 --test-name-pattern '$(or $(ONLY),.)' \
			$$(grep -lE '"[^"]*($(or $(ONLY),.))' out/test/editor/*.test.js); \
	else $(call skip,the tests in a real VS Code.); fi

screenshots: out vsix ../../.venv/bin/argls
	$(OBTAIN_EDITOR)
	node out/scripts/screenshots.js

paint-time: out vsix ../../.venv/bin/argls
	$(OBTAIN_EDITOR)
	node out/scripts/paint-time.js

# With no network but its own loopback, and in a folder with a space and an accent.
first-run: out
	$(MAKE) vsix TARGET=linux-x64
	$(OBTAIN_EDITOR)
	mkdir -p 'out/José Núñez'
	TMPDIR="$$PWD/out/José Núñez" unshare --map-root-user --net \
		sh -c 'ip link set lo up && node out/scripts/first-run.js'

clean:
	rm -rf dist out node_modules

$(PACKAGES): package-lock.json
	npm ci --loglevel error

../../.venv/bin/argls:
	$(MAKE) -C ../.. .venv/base

.PHONY: out
out: $(PACKAGES)
	rm -rf out
	$(BIN)/esbuild test/*/*.test.ts scripts/*.ts --bundle --platform=node --packages=external \
		--outdir=out --outbase=. --log-level=warning

# The client alone, as a .vsix at $(OUT). The root's `make vsix` adds the wheel or a server.
client: $(PACKAGES)
	node scripts/bundle.mjs
	$(BIN)/vsce package --no-dependencies --allow-missing-repository \
		--readme-path dist/README.md $(if $(TARGET),--target $(TARGET)) --out '$(OUT)'
