EARSHOT_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/earshot/tools

TEST_PACKAGES ?= ./...
# Vet compiles every dependency, but needs only its types.
TYPES_ONLY := -gcflags='all=-N -l -dwarf=false'
WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc
SUMMARY := scripts/test-summary
SDK_CHECK := go -C test/sdkcheck test -json -vet=off -count=1 ./... | $(SUMMARY)
PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
PROGRAM := bin/earshot
DIST := dist

.PHONY: run build bridges check test test-agents test-live test-tools test-setup lint lint-quick bench soak fuzz
.PHONY: app build-windows test-windows
.PHONY: install uninstall package package-deb package-tarball package-zip
.NOTPARALLEL:
SHELL := bash
.SHELLFLAGS := -o pipefail -c

run:
	@scripts/setup-packages run
	@scripts/setup-engine >/dev/null
	@scripts/setup-onnxruntime >/dev/null
	@$(MAKE) --no-print-directory build
	@bin/earshot models get speech >/dev/null || echo "Starting with the models that are installed."
	@bin/earshot models get voice >/dev/null || echo "Starting without a voice."
	bin/earshot

build: bridges
	go build -ldflags='-s -w' -o bin/earshot .

# What `earshot remote add` installs on other hosts.
bridges:
	@scripts/setup-packages build
	for arch in amd64 arm64; do CGO_ENABLED=0 GOOS=linux GOARCH=$$arch go build -ldflags='-s -w' -o bin/earshot-bridge-linux-$$arch ./bridge || exit; done

app:
	@scripts/make-app

build-windows: bridges
	@scripts/setup-packages windows
	$(WINDOWS) go build -ldflags='-s -w' -o bin/earshot.exe .

install uninstall: export PREFIX := $(PREFIX)

install: build
	@$(if $(DESTDIR),,scripts/setup-packages run)
	scripts/install '$(PROGRAM)'
	@echo "Installed $$PREFIX/bin/earshot. Run 'earshot doctor' to see what is left to do."

uninstall:
	scripts/install --remove
	@echo "Removed $$PREFIX/bin/earshot. Your settings and models stay; docs/privacy.md says where."
	@echo "To undo setup and start at login, run 'bin/earshot setup --remove' and 'bin/earshot autostart off'."

package: package-deb package-tarball package-zip

package-deb package-tarball: package-%: build
	@scripts/package $* '$(PROGRAM)' '$(DIST)'

package-zip: build-windows
	@scripts/package zip bin/earshot.exe '$(DIST)'

test-tools:
	@scripts/setup-packages test
	@scripts/setup-engine >/dev/null
	@scripts/setup-onnxruntime >/dev/null
	@scripts/setup-whisper
	@scripts/setup-voice
	@scripts/setup-llama || echo "llama.cpp or its model could not be installed, so the tests against it will be skipped."
	@scripts/setup-agents
	@scripts/setup-sdks
	@scripts/setup-servers

# Everything that needs the network, because the desktop tests have none.
test-setup: test-tools
	go mod download
	@$(MAKE) --no-print-directory build
	bin/earshot models get speech
	bin/earshot models get voice
	@scripts/setup-wake bin/earshot

check test bench soak: export EARSHOT_BINARY := $(CURDIR)/bin/earshot

# Everything that needs no desktop.
check: test-setup lint-quick
	scripts/test --no-desktop
	$(SDK_CHECK)

test: test-setup
	scripts/test $(TEST_PACKAGES)
ifeq ($(TEST_PACKAGES),./...)
	$(SDK_CHECK)
endif

# The part of `make test` that runs the real agent programs.
test-agents:
	@EARSHOT_ALL_AGENTS=1 $(MAKE) --no-print-directory test TEST_PACKAGES='./agents/... ./test/e2e/terminalagents ./test/e2e/apiagents ./test/e2e/driving ./test/e2e/remote'

# The real earshot.exe, under Wine.
test-windows: test-setup build-windows
	@scripts/setup-packages wine
	@scripts/setup-engine windows-amd64 >/dev/null
	@scripts/setup-vcruntime >/dev/null
	$(WINDOWS) go build -ldflags='-s -w' -o bin/standin.exe ./test/e2e/windows/standin
	$(WINDOWS) go test -c -vet=off -o bin/ ./internal/platform/win32/pipe ./agents/internal/proc ./internal/desktop/typing
	EARSHOT_WINDOWS_BUILD='$(CURDIR)/bin' go test -json -vet=off -count=1 ./test/e2e/windows | $(SUMMARY)

lint lint-quick: export EARSHOT_TOOLS := $(EARSHOT_TOOLS)

lint-quick:
	@scripts/setup-packages lint
	@files=$$(gofmt -l .) && [ -z "$$files" ] || { echo "Run gofmt -w on: $$files"; exit 1; }
	scripts/lint-js
	scripts/lint-scripts

# Windows is vetted as it is built, so that the two share one compilation.
# A cache shared with another checkout would bring back findings under that one's paths.
lint: lint-quick
	@scripts/setup-packages windows
	@scripts/setup-lint
	go vet -tags live ./...
	$(WINDOWS) go vet ./...
	CGO_ENABLED=0 GOOS=darwin go vet $(TYPES_ONLY) ./...
	GOLANGCI_LINT_CACHE='$(CURDIR)/bin/lint-cache' '$(EARSHOT_TOOLS)/lint/bin/golangci-lint' run ./...

# One package at a time, so that no benchmark disturbs another.
bench: test-setup
	@scripts/setup-wake --peer
	@scripts/setup-peer
	@scripts/setup-words
	go test -run='^$$' -bench='$(or $(BENCH),.)' -benchtime=1x -p 1 -timeout 2h ./...

# A million random steps through the call, the lease, the drafts and the gate; then the real binary, for an hour.
soak: test-setup
	go test -v ./assistant -run Invariants -rapid.checks=10500 -least-steps=1000000 -timeout 2h
	go test -v ./assistant -run Safeguard -mutants -timeout 1h
	go test -v -count=1 -timeout 2h ./test/e2e/soak -soak.calls=1000 -soak.standby=1h -soak.kills=20

# FUZZ_TIME is for each target.
fuzz: test-setup
	scripts/fuzz $(or $(FUZZ_TIME),20s)

test-live:
	@scripts/setup-packages run
	go test -v -count=1 -tags live -run TestLive ./providers
