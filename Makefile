# The everyday commands. CMake does the work: build/ is the program, and build-test/ the tests under sanitizers.
C_FILES = $(shell find src include tools tests -name '*.[ch]')
JOBS = $(shell nproc)
# CI turns this on. For others, a newer compiler's warning should not stop the tests.
WERROR ?= OFF

.PHONY: all demo configure-tests test lint format clean

all:
	@scripts/install-packages build
	@test -f build/build.ninja || cmake -S . -B build -G Ninja
	@cmake --build build

demo: all
	build/penumbra render examples/demo/scene.yaml -o demo.png
	@echo "Drew demo.png"

configure-tests:
	@scripts/install-packages build
	@scripts/install-packages test
	@test node_modules/.package-lock.json -nt package-lock.json || npm ci
	@cmake -S . -B build-test -G Ninja -DPENUMBRA_TESTS=ON -DPENUMBRA_SANITIZE=ON -DPENUMBRA_WERROR=$(WERROR)

test: demo configure-tests
	cmake --build build-test
	ctest --test-dir build-test --output-on-failure --no-tests=error -j $(JOBS)

lint: configure-tests
	@scripts/install-packages lint
	@clang-format --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P $(JOBS) -n 1 clang-tidy --quiet -p build-test \
		--extra-arg=-fno-caret-diagnostics --extra-arg=-Qunused-arguments
	shellcheck scripts/* .ci/run
	npm run --silent lint

format:
	@scripts/install-packages lint
	@clang-format -i $(C_FILES)

clean:
	rm -rf build build-test demo.png
