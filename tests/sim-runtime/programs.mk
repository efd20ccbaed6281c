# The CUDA programs that these tests run. per-thread is correct.cu with other default streams.
RUNTIME_PROGRAMS := $(addprefix $(BUILD)/tests/runtime-programs/,codes correct faults work \
	per-thread libraries)
RUNTIME_PROGRAM_NEEDS = $(wildcard tests/sim-runtime/programs/*.h) $(SIM_LIBRARY) | kit

test-needs-sim-runtime: $(RUNTIME_PROGRAMS)

$(BUILD)/tests/runtime-programs/%: tests/sim-runtime/programs/%.cu $(RUNTIME_PROGRAM_NEEDS)
	@mkdir -p $(@D)
	$(Q)$(CLINIC) cc $< -o $@

$(BUILD)/tests/runtime-programs/per-thread: tests/sim-runtime/programs/correct.cu \
		$(RUNTIME_PROGRAM_NEEDS)
	@mkdir -p $(@D)
	$(Q)$(CLINIC) cc $< -o $@ --default-stream per-thread --no-gpu-limits
