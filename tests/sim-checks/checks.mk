# The programs that these tests run, each a bundle of scenarios as in tests/sim-runtime.
CHECK_PROGRAMS := $(addprefix $(BUILD)/tests/runtime-programs/,device-faults device-correct \
	device-large common-mistakes look-alikes ampere-faults)

test-needs-sim-checks: $(CHECK_PROGRAMS)
$(BUILD)/tests/sim-checks: $(call objects_of,tests/sim-runtime/scenario.c)

$(CHECK_PROGRAMS): $(BUILD)/tests/runtime-programs/%: tests/sim-checks/programs/%.cu \
		$(wildcard tests/sim-checks/programs/*.h) $(SIM_LIBRARY) | kit
	@mkdir -p $(@D)
	$(Q)$(CLINIC) cc $< -o $@ -w --extended-lambda $(PROGRAM_FLAGS)
$(BUILD)/tests/runtime-programs/ampere-faults: PROGRAM_FLAGS := -arch=sm_80 --no-gpu-limits

WORKLOADS := tests/sim-checks/bench/workloads.cu
$(BUILD)/bench/workloads.o: $(WORKLOADS) $(SIM_LIBRARY) | kit
	@mkdir -p $(@D)
	$(Q)$(CLINIC) cc -c $< -O2 -o $@

$(BUILD)/bench/workloads: $(BUILD)/bench/workloads.o
	$(Q)$(CLINIC) cc $< -o $@

SIM_BENCHMARKS := $(BUILD)/bench/measure $(BUILD)/bench/debugging
$(SIM_BENCHMARKS): LDLIBS += $(KIT_LDLIBS) -lpthread
$(SIM_BENCHMARKS): $(BUILD)/bench/%: $(call objects_of,tests/sim-checks/bench/%.c) $(KIT_LIBRARY)
	$(link_program)

.PHONY: bench-sim
bench-sim: $(SIM_BENCHMARKS) $(BUILD)/bench/workloads ## Time the simulator and the debugger, with every check on
	@$(BUILD)/bench/measure $(BUILD)/bench/workloads
	@$(BUILD)/bench/debugging $(BUILD)/bench/workloads $(WORKLOADS)
