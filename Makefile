# The everyday commands. CMake does the work: build/ is the program, and build-test/ the tests under sanitizers.
C_FILES = $(shell find src include tools tests examples benchmarks -name '*.[ch]')
PYTHON_FILES = $(shell find examples -name '*.py')
CSHARP_FILES = $(shell find tools tests -name '*.cs')
JOBS = $(shell nproc)
# CI turns this on. For others, a newer compiler's warning should not stop the tests.
WERROR ?= OFF
FUZZ_SECONDS ?= 60
PREFIX ?= /usr/local
# Where scripts/install-packages puts Ruff.
export PATH := $(PATH):$(CURDIR)/build-tools/bin

.PHONY: all demo bench install deb windows configure-tests test test-threads test-windows coverage fuzz lint format clean

all:
	@scripts/install-packages build
	@test -f build/build.ninja || cmake -S . -B build -G Ninja
	@cmake --build build

demo: all
	build/penumbra render examples/demo/scene.yaml -o demo.png
	@echo "Drew demo.png"

# DEVICE=vulkan times the other device.
bench: all
	cmake --build build --target scenes_bench
	build/scenes_bench build/penumbra $(or $(DEVICE),cpu) build/bench.png benchmarks/*.yaml

install: all
	cmake --install build --prefix "$(PREFIX)"

deb: all
	@scripts/install-packages deb
	scripts/make-deb build

windows:
	@scripts/install-packages windows
	scripts/build-windows-libraries build-windows/libraries
	@cmake -S . -B build-windows -G Ninja --toolchain cmake/mingw.cmake -DPENUMBRA_WERROR=$(WERROR) \
		-DCMAKE_PREFIX_PATH="$(CURDIR)/build-windows/libraries"
	cmake --build build-windows --target package

configure-tests:
	@scripts/install-packages build
	@scripts/install-packages test
	@test node_modules/.package-lock.json -nt package-lock.json || npm ci
	@cmake -S . -B build-test -G Ninja -DPENUMBRA_TESTS=ON -DPENUMBRA_SANITIZE=ON -DPENUMBRA_WERROR=$(WERROR)

test: demo configure-tests
	cmake --build build-test
	ctest --test-dir build-test --output-on-failure --no-tests=error -j $(JOBS)

test-threads:
	@scripts/install-packages build
	@scripts/install-packages test
	@cmake -S . -B build-threads -G Ninja -DPENUMBRA_TESTS=ON -DPENUMBRA_SANITIZE_THREADS=ON
	cmake --build build-threads --target contexts_test
	ctest --test-dir build-threads --output-on-failure --no-tests=error -R contexts_test

# The validators of exported shaders are Linux programs, so the Linux build's test of `compile` runs the Windows one.
test-windows: windows configure-tests
	@scripts/install-packages wine
	cmake --build build-windows --target tests
	cmake --build build-test --target penumbra compile_command_test
	tests/windows/wine.sh wineboot
	ctest --test-dir build-windows --output-on-failure --no-tests=error -j $(JOBS)
	PENUMBRA="$(CURDIR)/tests/windows/penumbra.sh" LINUX_PENUMBRA="$(CURDIR)/build-test/penumbra" \
		build-test/compile_command_test

# The counters' own symbols would fail the install test's check of what the library exports.
coverage: configure-tests
	@scripts/install-packages coverage
	@cmake -S . -B build-coverage -G Ninja -DPENUMBRA_TESTS=ON -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_C_FLAGS="-Og --coverage -fprofile-update=atomic"
	cmake --build build-coverage
	find build-coverage -name '*.gcda' -delete
	ctest --test-dir build-coverage --output-on-failure --no-tests=error -j $(JOBS) -E install_test
	gcovr build-coverage --filter src/ --print-summary --fail-under-line 90 --html-details build-coverage/index.html

fuzz:
	@scripts/install-packages build
	@scripts/install-packages fuzz
	@cmake -S . -B build-fuzz -G Ninja -DCMAKE_C_COMPILER=clang -DPENUMBRA_TESTS=ON -DPENUMBRA_SANITIZE=ON \
		-DPENUMBRA_FUZZ=ON
	cmake --build build-fuzz --target fuzzer
	scripts/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

lint: configure-tests
	@scripts/install-packages lint
	@clang-format --dry-run --Werror $(C_FILES) $(CSHARP_FILES)
	mcs -warn:4 -warnaserror -unsafe -out:build-test/lint.exe $(CSHARP_FILES) build-test/scripts/Command.cs
	@printf '%s\n' $(filter-out %_windows.c,$(filter %.c,$(C_FILES))) | xargs -P $(JOBS) -n 1 clang-tidy --quiet -p build-test \
		--extra-arg=-fno-caret-diagnostics --extra-arg=-Qunused-arguments
	scripts/check-layers
	shellcheck scripts/* tests/*/*.sh tests/docs/penumbra .ci/run examples/ci/*.sh
	ruff check --no-cache $(PYTHON_FILES)
	ruff format --no-cache --check $(PYTHON_FILES)
	mypy --strict --cache-dir build-test/mypy $(PYTHON_FILES)
	npm run --silent lint

format:
	@scripts/install-packages lint
	@clang-format -i $(C_FILES) $(CSHARP_FILES)
	@ruff format --no-cache $(PYTHON_FILES)

clean:
	rm -rf build build-test build-coverage build-fuzz build-threads build-windows demo.png
