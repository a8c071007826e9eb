# The wheel and the extensions; see docs/platforms.md. The root's Makefile includes this.

TARGETS := linux-x64 win32-x64 darwin-arm64
VSIX := dist/argls$(if $(TARGET),-$(TARGET)).vsix
WHEEL_SOURCES := pyproject.toml $(shell find argls models -type f ! -name '*.pyc')
ACTIONLINT := .tools/actionlint/bin/actionlint
BUILDER := $(wildcard distribution/*.py distribution/locks/*)
CLIENT_SOURCES := $(shell cd editor-clients/vscode && find package.json package-lock.json \
	scripts/bundle.mjs src media -type f | sed 's,^,editor-clients/vscode/,') \
	examples/school-start.md docs/vscode.md LICENSE models/LICENSE

ifneq ($(filter-out $(TARGETS),$(TARGET)),)
vsix:
	$(error TARGET is one of $(TARGETS), or left out for the plain extension)
else
vsix: $(VSIX)
	@$(BIN)/python -m distribution.vsix sizes $(VSIX)
endif

.PHONY: vsix wheel release lock lint-workflow wine test-windows test-windows-quick test-linux
.DELETE_ON_ERROR:

wheel: build/wheel
	mkdir -p dist
	cp build/wheel/*.whl dist

# One after another, since each fills the client's own dist/.
release: wheel
	for target in '' $(TARGETS); do $(MAKE) vsix TARGET=$$target || exit; done

lint: lint-workflow
lint-workflow:
	@[ -x $(ACTIONLINT) ] || ! command -v micromamba >/dev/null || micromamba create --quiet --yes \
		--prefix $(CURDIR)/.tools/actionlint --override-channels --channel conda-forge actionlint=1.7
	@if [ -x $(ACTIONLINT) ] || [ "$$CI" = true ]; then $(ACTIONLINT); \
		else echo "SKIPPED: the check of the workflow. actionlint comes with micromamba."; fi

lock: .venv/distribution
	$(BIN)/python -m distribution.lock

wine:
	sh tests/bundle/obtain-wine.sh

# With ONLY='-k class', it runs the tests that pytest picks so.
test-windows: .venv/dev wine build/win32-x64/checked
	$(BIN)/python -m tests.bundle build/win32-x64/server $(ONLY)

test-linux: .venv/dev build/linux-x64/checked
	$(BIN)/python -m tests.bundle build/linux-x64/server $(ONLY)

test-windows-quick:
	@if sh tests/bundle/obtain-wine.sh; then $(MAKE) test-windows ONLY='-m quick'; \
		else echo "SKIPPED: the tests under Wine."; [ "$$CI" != true ]; fi

.venv/distribution: distribution/requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement $<
	touch $@

build/wheel: $(WHEEL_SOURCES) | $(BIN)/pip
	rm -rf $@
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir $@ . || { rm -rf $@; exit 1; }

# The stamp comes last, so a server that was broken off or failed its check is made again.
$(TARGETS:%=build/%/checked): build/%/checked: build/wheel $(BUILDER) | .venv/distribution
	rm -f $@
	$(BIN)/python -m distribution.server $* build/wheel/*.whl build/$*/server
	touch $@

dist/argls.vsix: build/wheel $(CLIENT_SOURCES)
	mkdir -p dist
	$(MAKE) -C editor-clients/vscode client TARGET= OUT=../../$@
	$(BIN)/python -m distribution.vsix add-wheel $@ build/wheel/*.whl

$(TARGETS:%=dist/argls-%.vsix): dist/argls-%.vsix: build/%/checked build/linux-x64/checked $(CLIENT_SOURCES)
	mkdir -p dist
	$(MAKE) -C editor-clients/vscode client TARGET=$* OUT=../../$@
	$(BIN)/python -m distribution.vsix add-server $@ build/$*/server build/linux-x64/server
