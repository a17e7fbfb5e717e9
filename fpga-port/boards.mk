# Images for boards. These follow the vendors' manuals, and have NOT BEEN RUN: not with the vendors'
# compilers, and not on hardware. docs/fpga.md says how to use them.

CURVE ?= h2-367
DIGIT ?= 16
IMAGE = build/fpga/$(CURVE)-$(DIGIT)

.PHONY: fpga-kernel fpga-aocx fpga-xclbin

fpga-kernel: configure
	cmake --build --preset default -j $(JOBS) --target pairbatch-fpga
	mkdir -p build/fpga
	build/pairbatch-fpga kernel --curve $(CURVE) --digit $(DIGIT) -o $(IMAGE).cl

# Intel FPGA SDK for OpenCL, up to 22.4. AOC_FLAGS='-rtl -report' stops at the area estimates.
fpga-aocx: fpga-kernel
	$(if $(BOARD),,$(error set BOARD to one from `aoc -list-boards`))
	@echo 'This recipe has not been run on hardware.'
	aoc -DPB_INTEL -board=$(BOARD) $(AOC_FLAGS) $(IMAGE).cl -o $(IMAGE).aocx

# Vitis 2022.1, whose guide still lists OpenCL C.
VITIS = v++ -t hw --platform $(PLATFORM)
fpga-xclbin: fpga-kernel
	$(if $(PLATFORM),,$(error set PLATFORM to one from `platforminfo --list`))
	@echo 'This recipe has not been run on hardware.'
	$(VITIS) -c -DPB_AMD -k pb_run_records -o $(IMAGE).run.xo $(IMAGE).cl
	$(VITIS) -c -DPB_AMD -k pb_write_label -o $(IMAGE).label.xo $(IMAGE).cl
	$(VITIS) -l -o $(IMAGE).link.xclbin $(IMAGE).run.xo $(IMAGE).label.xo
	$(VITIS) -p -o $(IMAGE).xclbin $(IMAGE).link.xclbin
