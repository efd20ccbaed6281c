# The programs that these tests run, each a bundle of scenarios as in tests/sim-runtime.
CHECK_PROGRAMS := $(addprefix $(BUILD)/tests/runtime-programs/,device-faults device-correct)

test-needs-sim-checks: $(CHECK_PROGRAMS)
$(BUILD)/tests/sim-checks: $(call objects_of,tests/sim-runtime/scenario.c)

$(CHECK_PROGRAMS): $(BUILD)/tests/runtime-programs/%: tests/sim-checks/programs/%.cu \
		tests/sim-checks/programs/device.h $(SIM_LIBRARY) | kit
	@mkdir -p $(@D)
	$(Q)$(CLINIC) cc $< -o $@ -w
