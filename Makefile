# Each target installs the system packages that it lacks. PACKAGES narrows the checks and tests:
#
#	make test-wine PACKAGES=./gfx
PACKAGES ?= ./...
# PLATFORMS narrows dist in the same way.
PLATFORMS ?= linux/amd64 linux/arm64 windows/amd64 darwin/amd64 darwin/arm64

LINT_VERSION := v2.15.0
LINT := build/tools/golangci-lint
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/madang

# Runs a go test -json, and fails on a skip that is not listed for the run that is named next.
SKIPS := go run ./internal/skips scripts/skips.txt

export CGO_ENABLED := 0
# Property tests try the same cases in every run. With RAPID_SEED=0 they try new ones, as plain go test does.
export RAPID_SEED ?= 1

.PHONY: demo test lint vet test-linux test-race test-wine test-d3d12 test-dxvk test-tools pictures shaders dist clean
.NOTPARALLEL:

demo:
	@scripts/setup.sh run
	go run ./cmd/madang demo

test: lint vet test-linux test-race test-wine test-d3d12

lint: $(LINT)
	GOOS=linux $(LINT) run $(PACKAGES)
	GOOS=windows $(LINT) run $(PACKAGES)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

vet:
	set -e; for os in linux windows darwin; do \
		GOOS=$$os go vet $(PACKAGES); \
		GOOS=$$os go build $(PACKAGES); \
	done

test-tools:
	@scripts/setup.sh run test wine
	@scripts/wine.sh
	@scripts/dxbc-compiler.sh

test-linux: test-tools
	$(SKIPS) linux scripts/xvfb.sh go test -json -timeout 30m $(PACKAGES)

test-race: test-tools
	$(SKIPS) race env CGO_ENABLED=1 scripts/xvfb.sh go test -json -timeout 30m -race -short $(PACKAGES)

test-wine: test-tools
	$(SKIPS) wine scripts/wine-test.sh -json -timeout 30m $(PACKAGES)

# The driver's own tests try every back end, so test-wine has run those on Direct3D 12 already.
test-d3d12: export MADANG_BACKEND := d3d12
test-d3d12: PACKAGES = . ./gfx ./examples/siege
test-d3d12: test-tools
	$(SKIPS) wine scripts/wine-test.sh -json -timeout 30m $(PACKAGES)

# A second Direct3D 11, over Vulkan. Its warnings are listed at the end, each with how often it came.
test-dxvk: export MADANG_DXVK := 1
test-dxvk: PACKAGES = ./internal/driver/... ./gfx . ./particles ./terrain ./ui
test-dxvk: test-tools
	rm -rf build/dxvk && mkdir -p build/dxvk
	DXVK_LOG_PATH="$(CURDIR)/build/dxvk" $(SKIPS) dxvk scripts/wine-test.sh -count 1 -json -timeout 60m $(PACKAGES); \
		status=$$?; sort build/dxvk/*.log | uniq -c | sort -rn; exit $$status

# Records what `madang doctor --check` expects. Look at the files before committing them.
pictures:
	@scripts/setup.sh run test
	MADANG_UPDATE=1 go test -count 1 -run '^TestCheckPictures$$' ./cmd/madang

# Bytecode is committed, so only a change to a shader needs this.
shaders:
	@scripts/setup.sh shaders
	scripts/dxbc-compiler.sh
	go generate -run shader/records $(PACKAGES)
	PATH="$(CACHE)/bin:$$PATH" go generate $(PACKAGES)

dist:
	@scripts/setup.sh dist
	scripts/dist.sh $(PLATFORMS)

clean:
	rm -rf build dist
