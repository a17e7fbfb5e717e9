# Short names for the everyday commands. The build itself is CMake's; see CMakePresets.json.

JOBS ?= $(shell nproc)
CUDA_TOOLS := .tools/cuda
PINNED_NVCC := $(CURDIR)/$(CUDA_TOOLS)/nvidia/cu13/bin/nvcc
# The shell looks when the recipe runs, so `make cuda-tools test` sees what it has just installed.
CONFIGURE = cmake $$(test -x '$(PINNED_NVCC)' && echo '-DCMAKE_CUDA_COMPILER=$(PINNED_NVCC)') --preset

.PHONY: all demo test race-test lint format bench cuda-tools gpu-bundle configure clean
.NOTPARALLEL:

all: configure
	cmake --build --preset default -j $(JOBS) --target pairbatch pairbatch-reference

demo: all
	build/pairbatch sample --curve e2-239 --count 8192 --seed 1 -o build/demo-pairs.jsonl
	build/pairbatch pair --curve e2-239 --batch 8192 --check 0.01 build/demo-pairs.jsonl -o build/demo-values.jsonl
	head -n 2 build/demo-values.jsonl
	build/pairbatch bench --curve e2-239

test:
	scripts/install-packages build test
	$(CONFIGURE) default
	cmake --build --preset default -j $(JOBS)
	ctest --preset default -j $(JOBS)

race-test:
	scripts/install-packages build
	cmake --preset tsan
	cmake --build --preset tsan -j $(JOBS) --target pairbatch-tests
	ctest --preset tsan -j $(JOBS)

lint: all
	scripts/install-packages lint
	scripts/lint $(JOBS)

format:
	scripts/install-packages lint
	git ls-files -co --exclude-standard '*.cpp' '*.hpp' '*.h' '*.cu' | xargs clang-format -i

bench: all
	scripts/install-packages bench
	cmake --build --preset default --target pairbatch-load-bench
	bench/targets
	bench/streaming
	build/pairbatch-load-bench

cuda-tools: $(CUDA_TOOLS)/requirements.txt

$(CUDA_TOOLS)/requirements.txt: scripts/cuda-requirements.txt
	scripts/install-packages cuda
	rm -rf $(CUDA_TOOLS)
	python3 -m pip install --quiet --target $(CUDA_TOOLS) --requirement $<
	cp $< $@

gpu-bundle: cuda-tools
	scripts/install-packages build
	$(CONFIGURE) bundle
	cmake --build --preset bundle -j $(JOBS)
	scripts/pack-gpu-bundle build-bundle $(CUDA_TOOLS) build/gpu-bundle

configure:
	scripts/install-packages build
	$(CONFIGURE) default

clean:
	rm -rf build build-*/
