# `make record-programs` records what each program in tests/programs prints on a real GPU.
RECORDED_PROGRAMS := $(sort $(basename $(wildcard tests/programs/*.cu)) \
	$(patsubst %/,%,$(dir $(wildcard tests/programs/*/*.cu))))
PROGRAM_RECORDINGS := $(RECORDED_PROGRAMS:tests/programs/%=record-program-%)

.PHONY: record-programs $(PROGRAM_RECORDINGS)
record-programs: $(PROGRAM_RECORDINGS)
$(PROGRAM_RECORDINGS): record-program-%: $(CUDA_STAMP)
	@mkdir -p $(BUILD)/tests
	$(RUN_NVCC) $(or $(file < tests/programs/$*.flags),-arch=compute_75) -o $(BUILD)/tests/$@ \
		$(or $(wildcard tests/programs/$*.cu),-rdc=true $(wildcard tests/programs/$*/*))
	$(BUILD)/tests/$@ > $(BUILD)/tests/$@.out
	mv $(BUILD)/tests/$@.out tests/programs/$*.expected
