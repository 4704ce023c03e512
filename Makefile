GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
ECHARTS := export/html/echarts/echarts.min.js

.PHONY: run build echarts window cli test smoke lint bench modules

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
	go build -o bin/ ./cmd/espalier

cli: modules
	CGO_ENABLED=0 go build -o bin/ ./cmd/espalier-cli

test: modules ## Run the tests; they need neither a C compiler nor a display
	CGO_ENABLED=0 go test -tags ci ./...

smoke: build ## Drive the real window under Xvfb
	@scripts/install-packages smoke
	xvfb-run -a -s "-screen 0 1366x768x24" go test -tags smoke -count 1 ./internal/smoke

lint: modules $(GOLANGCI)
	CGO_ENABLED=0 go vet -tags ci,smoke ./...
	CGO_ENABLED=0 $(GOLANGCI) run --allow-parallel-runners ./...

bench: modules ## Time the window on a large document
	CGO_ENABLED=0 go test -tags ci -run '^$$' -bench . -benchtime 30x ./ui

modules:
	@echo "Fetching any Go modules that are missing"
	@go mod download

$(GOLANGCI):
	@echo "Installing golangci-lint $(GOLANGCI_VERSION) into .tools"
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
