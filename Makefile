# Each target installs the system packages that it lacks. PACKAGES narrows the checks and tests:
#
#	make test-wine PACKAGES=./gfx
PACKAGES ?= ./...
# PLATFORMS narrows dist in the same way.
PLATFORMS ?= linux/amd64 linux/arm64 windows/amd64 darwin/amd64 darwin/arm64

LINT_VERSION := v2.15.0
LINT := build/tools/golangci-lint
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/madang

export CGO_ENABLED := 0

.PHONY: demo test lint vet test-linux test-race test-wine shaders dist clean
.NOTPARALLEL:

demo:
	@scripts/setup.sh run
	go run ./cmd/madang demo

test: lint vet test-linux test-race test-wine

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

test-linux:
	@scripts/setup.sh run test
	scripts/xvfb.sh go test -timeout 30m $(PACKAGES)

test-race:
	@scripts/setup.sh run test
	CGO_ENABLED=1 scripts/xvfb.sh go test -timeout 30m -race -short $(PACKAGES)

test-wine:
	@scripts/setup.sh run test wine
	scripts/wine-test.sh -timeout 30m $(PACKAGES)

# Bytecode is committed, so only a change to a shader needs this.
shaders:
	@scripts/setup.sh shaders
	scripts/dxbc-compiler.sh
	PATH="$(CACHE)/bin:$$PATH" go generate $(PACKAGES)

dist:
	@scripts/setup.sh dist
	scripts/dist.sh $(PLATFORMS)

clean:
	rm -rf build dist
