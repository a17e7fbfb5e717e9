# Short names for the everyday commands. The build itself is CMake's; see CMakePresets.json.

JOBS ?= $(shell nproc)
CUDA_TOOLS := .tools/cuda
PINNED_NVCC := $(CURDIR)/$(CUDA_TOOLS)/nvidia/cu13/bin/nvcc
PYTHON := $(CURDIR)/.tools/python/bin/python
# The shell looks when the recipe runs, so `make cuda-tools test` sees what it has just installed.
CONFIGURE = cmake $$(test -x '$(PINNED_NVCC)' && echo '-DCMAKE_CUDA_COMPILER=$(PINNED_NVCC)') \
                  $$(test -x '$(PYTHON)' && echo '-DPython_EXECUTABLE=$(PYTHON)') --preset

.PHONY: all demo test race-test lint format bench report bench-serving papers peers cuda-tools gpu-bundle \
        fpga-tools fpga-report python-tools configure clean
.NOTPARALLEL:

all: configure
	cmake --build --preset default -j $(JOBS) --target pairbatch pairbatch-reference pairbatch_c

demo: all
	build/pairbatch sample --curve e2-239 --count 8192 --seed 1 -o build/demo-pairs.jsonl
	build/pairbatch pair --curve e2-239 --batch 8192 --check 0.01 build/demo-pairs.jsonl -o build/demo-values.jsonl
	head -n 2 build/demo-values.jsonl
	build/pairbatch bench --curve e2-239

test: python-tools .tools/peers/requirements.txt
	scripts/install-packages build server test
	$(CONFIGURE) default
	cmake --build --preset default -j $(JOBS)
	ctest --preset default -j $(JOBS)
	$(PYTHON) -m pytest

race-test:
	scripts/install-packages build
	cmake --preset tsan
	cmake --build --preset tsan -j $(JOBS) --target pairbatch-tests
	ctest --preset tsan -j $(JOBS)

lint: python-tools all .tools/lint/requirements.txt
	scripts/install-packages lint
	scripts/lint $(JOBS)

format: .tools/lint/requirements.txt
	scripts/install-packages lint
	git ls-files -co --exclude-standard '*.cpp' '*.hpp' '*.c' '*.h' '*.cu' | xargs clang-format -i
	.tools/lint/bin/ruff format --quiet

# BENCH takes the options of `python -m bench.comparison measure`.
bench: python-tools .tools/peers/requirements.txt all
	cmake --build --preset default -j $(JOBS) \
	  --target pairbatch-limits pairbatch-load-bench pairbatch-peers
	$(PYTHON) -m bench.comparison measure $(BENCH)

FILES ?= $(wildcard build/bench.json build/fpga-report.json) bench/results/reported.json
report: python-tools
	$(PYTHON) -m bench.comparison report $(FILES)

bench-serving: all
	scripts/install-packages bench
	cmake --build --preset default -j $(JOBS) --target pairbatch-server-bench
	bench/streaming
	build/pairbatch-server-bench

papers: configure
	cmake --build --preset default -j $(JOBS) --target pairbatch-papers
	build/pairbatch-papers

peers: configure .tools/peers/requirements.txt
	cmake --build --preset default -j $(JOBS) --target pairbatch-peers
	build/pairbatch-peers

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

fpga-tools: .tools/fpga/requirements.txt
	scripts/install-packages fpga

# CORES lists CURVE:DIGIT pairs, in place of the usual ones.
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
