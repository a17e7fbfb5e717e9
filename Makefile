# Short names for the everyday commands. The build itself is CMake's; see CMakePresets.json.

JOBS ?= $(shell nproc)
CUDA_TOOLS := .tools/cuda
PINNED_NVCC := $(CURDIR)/$(CUDA_TOOLS)/nvidia/cu13/bin/nvcc
PYTHON := $(CURDIR)/.tools/python/bin/python
# The shell looks when the recipe runs, so a recipe sees the tools that it has just installed.
CONFIGURE = scripts/configure $$(test -x '$(PINNED_NVCC)' && echo '--nvcc $(PINNED_NVCC)') \
                              $$(test -x '$(PYTHON)' && echo '--python $(PYTHON)')
# Intel builds its FPGA emulator and its drivers for nothing else.
TEST_TOOLS := python-tools .tools/peers/requirements.txt .tools/wheel/requirements.txt cuda-tools \
              $(if $(filter x86_64,$(shell uname -m)),fpga-tools .tools/opencl-drivers)

.PHONY: all demo test race-test lint format bench benchmarks report bench-serving papers peers proof-peers cuda-tools gpu-bundle wheel \
        fpga-tools fpga-report python-tools configure clean \
        audit full-test sanitizer-test fuzz long-test overload-test aarch64-test planted-faults
.NOTPARALLEL:

all: configure
	cmake --build --preset default -j $(JOBS) --target commands pairbatch-reference pairbatch_c pairbatch_static

demo:
	scripts/install-packages build
	$(CONFIGURE) --demo default
	cmake --build --preset default -j $(JOBS) --target pairbatch pairbatch-reference
	scripts/demo build

test: $(TEST_TOOLS)
	scripts/install-packages build server test
	$(CONFIGURE) default
	cmake --build --preset default -j $(JOBS)
	ctest --preset default -j $(JOBS)
	$(PYTHON) -m pytest --numprocesses $(JOBS) --dist loadfile --no-loadscope-reorder
	scripts/bindings test

# The evidence that takes too long to gather for every change. The build for aarch64 comes before
# full-test, which would otherwise try a stale one.
audit: fuzz aarch64-test sanitizer-test long-test full-test \
       gpu-bundle race-test planted-faults overload-test

full-test:
	PAIRBATCH_FULL_TEST=1 $(MAKE) test lint

sanitizer-test: python-tools
	scripts/install-packages build server test
	$(CONFIGURE) default
	cmake --build --preset default -j $(JOBS) --target pairbatch_python pairbatch-reference
	cmake --preset asan
	cmake --build --preset asan -j $(JOBS)
	ctest --preset asan -j $(JOBS)
	PAIRBATCH_UNDER_TEST=$(CURDIR)/build-asan/pairbatch $(PYTHON) -m pytest --numprocesses $(JOBS) \
	  -k 'forms or faults or server'

FUZZ_SECONDS ?= 60
fuzz:
	scripts/install-packages build server fuzz
	$(CONFIGURE) default
	cmake --build --preset default -j $(JOBS) --target fuzzer
	scripts/fuzz $(JOBS) $(FUZZ_SECONDS)

long-test: $(TEST_TOOLS) all
	cmake --build --preset default -j $(JOBS) --target pairbatch-long-tests pairbatch_python
	build/pairbatch-long-tests
	$(PYTHON) -m pytest tests/python/long

overload-test: benchmarks
	scripts/install-packages test
	cmake --build --preset default -j $(JOBS) --target failing_opencl
	build/pairbatch-bench overload build/tests/emulators/libfailing_opencl.so

aarch64-test: python-tools all .tools/aarch64
	cmake --build --preset default -j $(JOBS) --target pairbatch_python
	cmake --preset aarch64
	cmake --build --preset aarch64 -j $(JOBS)
	$(PYTHON) -m pytest -k aarch64

.tools/aarch64:
	scripts/install-packages aarch64
	scripts/unpack-aarch64-libraries $@

.tools/opencl-drivers:
	scripts/unpack-opencl-drivers $@

planted-faults:
	scripts/install-packages build test
	python3 tests/audit/planted_faults.py $(JOBS)

race-test:
	scripts/install-packages build
	cmake --preset tsan
	cmake --build --preset tsan -j $(JOBS)
	ctest --preset tsan -j $(JOBS)

lint: python-tools all .tools/lint/requirements.txt
	scripts/install-packages lint test
	scripts/lint $(JOBS)
	scripts/bindings lint

format: all .tools/lint/requirements.txt
	scripts/install-packages lint
	git ls-files -co --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h' '*.cu' | xargs clang-format -i
	.tools/lint/bin/ruff format --quiet
	scripts/bindings format

# BENCH takes the options of `pairbatch suite`.
bench: python-tools .tools/peers/requirements.txt benchmarks
	build/pairbatch suite --minutes 15 -o build/bench.json $(BENCH)

FILES ?= $(wildcard build/bench.json build/fpga-report.json) bench/results/reported.json
report: python-tools all
	build/pairbatch report -o build/report $(FILES)

benchmarks: all
	cmake --build --preset default -j $(JOBS) --target pairbatch-bench

bench-serving: benchmarks
	build/pairbatch-bench streaming
	build/pairbatch-bench scaling
	build/pairbatch-bench server
	build/pairbatch-bench node
	scripts/bindings bench

papers: benchmarks
	build/pairbatch-bench papers

peers: benchmarks .tools/peers/requirements.txt
	build/pairbatch-bench peers

proof-peers: python-tools .tools/peers/requirements.txt configure
	cmake --build --preset default -j $(JOBS) --target pairbatch_python
	PYTHONPATH=build/python $(PYTHON) bench/proof_peers.py "$${PAIRBATCH_PUBLIC_DATA:?see docs/internals/development.md}"

python-tools: .tools/python/requirements.txt

cuda-tools: $(CUDA_TOOLS)/requirements.txt

$(CUDA_TOOLS)/requirements.txt: scripts/cuda-requirements.txt
	scripts/install-packages python
	rm -rf $(CUDA_TOOLS)
	python3 -m pip install --quiet --target $(CUDA_TOOLS) --requirement $<
	cp $< $@

gpu-bundle: cuda-tools
	scripts/install-packages build
	$(CONFIGURE) bundle
	cmake --build --preset bundle -j $(JOBS)
	scripts/pack-gpu-bundle build-bundle $(CUDA_TOOLS) build/gpu-bundle

# A wheel goes to other machines, so it has code for the cards that the bundle has.
wheel: cuda-tools .tools/wheel/requirements.txt
	scripts/install-packages build server
	CUDACXX=$(PINNED_NVCC) scripts/make-wheel dist \
	  '--config-settings=cmake.define.CMAKE_CUDA_ARCHITECTURES=75-real;80-real;86-real;90-real;100-real;120-real' \
	  --config-settings=cmake.define.CMAKE_CUDA_FLAGS=--compress-mode=size

fpga-tools: .tools/fpga/requirements.txt
	scripts/install-packages fpga

# CORES lists CURVE or CURVE:DIGIT, in place of the usual ones.
fpga-report: fpga-tools configure
	cmake --build --preset default -j $(JOBS) --target pairbatch pairbatch-fpga
	.tools/fpga/bin/python fpga-port/report.py $(CORES)

include fpga-port/boards.mk

.tools/%/requirements.txt: scripts/%-requirements.txt
	scripts/install-packages python
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	cp $< $@

configure:
	scripts/install-packages build server
	$(CONFIGURE) default

clean:
	rm -rf build build-*/
