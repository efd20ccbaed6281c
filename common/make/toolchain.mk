# Finds nvcc and the libraries that the kit builds with.
BUILD ?= build
NVCC ?= nvcc
NVCC_PATH := $(shell realpath "$$(command -v '$(NVCC)')")
CUDA_INCLUDE = $(dir $(NVCC_PATH))../$(if $(wildcard $(dir $(NVCC_PATH))../include/cuda.h),,targets/*/)include

# Names the nvcc that the simulator was built for. It is rewritten, and the simulator rebuilt,
# when another is chosen.
CUDA_STAMP := $(BUILD)/lib/nvcc-path
ifneq ($(NVCC_PATH),$(file <$(CUDA_STAMP)))
.PHONY: $(CUDA_STAMP)
endif
$(CUDA_STAMP): common/make/toolchain.mk
	@mkdir -p $(@D)
	@ln -sfn $(CUDA_INCLUDE) $(BUILD)/lib/cuda-include
	@ln -sfn $(dir $(NVCC_PATH)) $(BUILD)/lib/cuda-bin
	@$(NVCC_PATH) --version | sed -n 's/.*, V//p' > $(BUILD)/lib/nvcc-version
	@echo '$(NVCC_PATH)' > $@
