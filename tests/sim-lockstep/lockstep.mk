LOCKSTEP_SAMPLES := $(addprefix $(BUILD)/tests/lockstep/,debug.ptx optimized.ptx)
$(BUILD)/tests/lockstep/debug.ptx: SAMPLE_FLAGS := -G
$(BUILD)/tests/lockstep/optimized.ptx: SAMPLE_FLAGS := -O3 -lineinfo
$(LOCKSTEP_SAMPLES): tests/sim-lockstep/kernels.cu $(CUDA_STAMP)
	@mkdir -p $(@D)
	$(Q)$(RUN_NVCC) -arch=compute_75 -ptx $(SAMPLE_FLAGS) -w $< -o $@
test-needs-sim-lockstep: $(LOCKSTEP_SAMPLES)
