# clinic-grade as a whole. The Slurm test needs root, and the benchmark takes minutes, so each is a
# program and a target of its own.
CLASS_SUPPORT := $(call objects_of,tests/grading-class/classroom.c $(wildcard tests/support/*.c)) \
	$(KIT_LIBRARY)
test-needs-grading-class: grader example-downloads $(BUILD)/ready/tests $(BUILD)/ready/archiver

$(BUILD)/tests/grading-slurm $(BUILD)/tests/grading-bench: LDLIBS += $(TEST_LDLIBS) $(KIT_LDLIBS)
$(BUILD)/tests/grading-slurm: $(call objects_of,tests/grading-class/slurm/array.c) $(CLASS_SUPPORT)
	$(link_program)
$(BUILD)/tests/grading-bench: $(call objects_of,tests/grading-class/bench/scale.c) $(KIT_LIBRARY)
	$(link_program)

.PHONY: test-slurm bench-grader
test-slurm: grader $(BUILD)/tests/grading-slurm $(BUILD)/ready/slurm ## Grade on a one-node Slurm that the test starts (needs root)
	@$(BUILD)/tests/grading-slurm

bench-grader: grader $(BUILD)/tests/grading-bench ## Measure the grader on 30 and 300 submissions (SIZES=)
	@$(BUILD)/tests/grading-bench $(or $(SIZES),30 300)
