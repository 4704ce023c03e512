GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
WINRES_VERSION := v0.3.3
WINRES := .tools/go-winres-$(WINRES_VERSION)/go-winres
ECHARTS := export/html/echarts/echarts.min.js

.PHONY: run build echarts window cli package package-linux package-windows package-macos test race race-core smoke smoke-windows lint cross bench modules

run: window ## Open the window on an example
	bin/espalier --example checkout

build: echarts ## Build both programs into bin/, with interactive reports
	@$(MAKE) --no-print-directory window cli

echarts: $(ECHARTS) ## Fetch the script that makes reports interactive; every later build embeds it

$(ECHARTS): package-lock.json
	@echo "Fetching ECharts with npm"
	scripts/fetch-echarts

window: modules
	@scripts/install-packages build
	@echo "Building the window (the first build takes a few minutes)"
	go build -trimpath -o bin/ ./cmd/espalier

cli: modules
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/espalier-cli

package: package-linux package-windows package-macos ## Build the archives for all systems into dist/, on Debian or Ubuntu

package-linux: modules echarts
	@scripts/install-packages build
	scripts/package linux

package-windows: modules echarts $(WINRES)
	@scripts/install-packages windows
	WINRES=$(WINRES) scripts/package windows

package-macos: modules echarts
	scripts/package macos-arm64
	scripts/package macos-amd64

test: modules ## Run the tests; they need neither a C compiler nor a display
	CGO_ENABLED=0 go test -tags ci ./...

race: modules ## Run the tests under the race detector, which needs a C compiler
	@scripts/install-packages build
	go test -race -tags ci -timeout 60m ./...

race-core: modules ## The same, only for the window's state and the engine, where goroutines meet
	@scripts/install-packages build
	RAPID_CHECKS=20 go test -race -tags ci -timeout 40m ./ui/... ./engine/... ./generator ./prioritizer

smoke: build package-linux ## Drive the real window under Xvfb, and install the Linux archive
	@scripts/install-packages smoke
	xvfb-run -a -s "-screen 0 1366x768x24" go test -tags smoke -count 1 -skip Wine ./testkit/smoke
	go test -count 1 ./internal/filedialog # which needs dbus-daemon

smoke-windows: package-windows ## Use both programs of the Windows archive under Wine
	@scripts/install-packages wine
	xvfb-run -a -n 199 -s "-screen 0 1366x768x24" go test -tags smoke -count 1 -run Wine ./testkit/smoke

lint: modules $(GOLANGCI)
	CGO_ENABLED=0 go vet -tags ci,smoke ./...
	CGO_ENABLED=0 $(GOLANGCI) run --allow-parallel-runners ./...

cross: modules ## Check the code for Windows and macOS that needs no C compiler
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go vet ./cmd/espalier-cli ./internal/safefile ./internal/filedialog ./ui/editor
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go vet ./cmd/espalier-cli ./internal/safefile ./internal/filedialog ./ui/editor

bench: modules ## Time the window on a large document
	CGO_ENABLED=0 go test -tags ci -run '^$$' -bench . -benchtime 30x ./ui

modules:
	@echo "Fetching any Go modules that are missing"
	@go mod download

$(GOLANGCI):
	@echo "Installing golangci-lint $(GOLANGCI_VERSION) into .tools"
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(WINRES):
	@echo "Installing go-winres $(WINRES_VERSION) into .tools"
	GOBIN=$(abspath $(dir $@)) go install github.com/tc-hib/go-winres@$(WINRES_VERSION)
