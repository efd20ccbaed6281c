LOCKSTEP_SAMPLES := $(addprefix $(BUILD)/tests/lockstep/,debug.ptx optimized.ptx)
$(BUILD)/tests/lockstep/debug.ptx: SAMPLE_FLAGS := -G
$(BUILD)/tests/lockstep/optimized.ptx: SAMPLE_FLAGS := -O3 -lineinfo
$(LOCKSTEP_SAMPLES): tests/sim-lockstep/kernels.cu $(CUDA_STAMP)
	@mkdir -p $(@D)
	$(Q)$(RUN_NVCC) -arch=compute_75 -ptx $(SAMPLE_FLAGS) -w $< -o $@
test-needs-sim-lockstep: $(LOCKSTEP_SAMPLES)

test-needs-sim-lockstep: $(BUILD)/tests/runtime-programs/lockstep-launches
$(BUILD)/tests/sim-lockstep: $(call objects_of,tests/sim-runtime/scenario.c)
$(BUILD)/tests/runtime-programs/lockstep-launches: tests/sim-lockstep/launches.cu $(SIM_LIBRARY) | kit
	@mkdir -p $(@D)
	$(Q)$(CLINIC) cc $< -o $@ -w --no-gpu-limits
