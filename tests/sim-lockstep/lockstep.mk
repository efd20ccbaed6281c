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

# AddressSanitizer, which whole programs have, cannot run beside ThreadSanitizer.
THREAD_BUILD := $(BUILD)/threads
.PHONY: test-threads
test-threads: ## Run launches on several host threads under ThreadSanitizer (LOCKSTEP_KERNELS=600)
	@$(MAKE) -s BUILD=$(THREAD_BUILD) SANITIZE=thread CFLAGS='-O1 -g' \
		$(patsubst $(BUILD)/%,$(THREAD_BUILD)/%,$(BUILD)/tests/sim-lockstep $(LOCKSTEP_SAMPLES) $(BUILD)/lib/kit-root)
	@for suite in course_kernels generated; do TSAN_OPTIONS=halt_on_error=1 CK_RUN_SUITE=$$suite \
		$(THREAD_BUILD)/tests/sim-lockstep || exit; done
