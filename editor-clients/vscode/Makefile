# Each target installs what it needs: npm packages here, and code-server into $(ARGLS_TOOLS).

ARGLS_TOOLS ?= ../../.tools
CODE_SERVER_VERSION := 4.114.0
export CODE_SERVER := $(abspath $(ARGLS_TOOLS))/code-server-$(CODE_SERVER_VERSION)

BIN := node_modules/.bin
PACKAGES := node_modules/.package-lock.json
VSIX := ../../dist/argls.vsix
WHEEL_SOURCES := ../../pyproject.toml $(shell find ../../argls ../../models/tagger ../../models/generator \
	-type f ! -name '*.pyc')
SOURCES := package.json scripts/bundle.mjs $(shell find src media -type f)
COPIES := ../../examples/school-start.md ../../docs/vscode.md ../../LICENSE ../../models/LICENSE

OBTAIN_EDITOR := sh scripts/obtain-editor.sh $(CODE_SERVER_VERSION)
skip = { echo "SKIPPED: $(1)"; [ "$$CI" != true ] || { echo "CI may skip nothing."; exit 1; }; }

.PHONY: vsix lint test test-unit test-editor screenshots paint-time clean
.DELETE_ON_ERROR:

vsix: $(VSIX)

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
		$(MAKE) vsix ../../.venv/bin/argls && \
		node --test --test-reporter spec --test-concurrency 1 --test-name-pattern '$(or $(ONLY),.)' \
			$$(grep -lE '"[^"]*($(or $(ONLY),.))' out/test/editor/*.test.js); \
	else $(call skip,the tests in a real VS Code.); fi

screenshots: out $(VSIX) ../../.venv/bin/argls
	$(OBTAIN_EDITOR)
	node out/scripts/screenshots.js

paint-time: out $(VSIX) ../../.venv/bin/argls
	$(OBTAIN_EDITOR)
	node out/scripts/paint-time.js

clean:
	rm -rf dist out node_modules $(VSIX)

$(PACKAGES): package-lock.json
	npm ci --loglevel error

../../.venv/bin/argls:
	$(MAKE) -C ../.. .venv/base

.PHONY: out
out: $(PACKAGES)
	rm -rf out
	$(BIN)/esbuild test/*/*.test.ts scripts/*.ts --bundle --platform=node --packages=external \
		--outdir=out --outbase=. --log-level=warning

dist/wheel: $(WHEEL_SOURCES)
	$(MAKE) -C ../.. wheel
	rm -rf $@ && mkdir -p $@
	cp "$$(ls -t ../../dist/argls-*.whl | head -n 1)" $@

$(VSIX): $(PACKAGES) $(SOURCES) $(COPIES) dist/wheel
	node scripts/bundle.mjs
	mkdir -p $(@D)
	$(BIN)/vsce package --no-dependencies --allow-missing-repository \
		--readme-path dist/README.md --out $@
