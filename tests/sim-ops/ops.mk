OPS_SOURCES := $(wildcard common/sim/exec/ops/*.c)
GPU_ANSWERS := tests/sim-ops/gpu-answers.txt.xz

# The instructions once more, as a processor without AVX2 runs them, under a name of their own.
$(BUILD)/tests/sim-ops: $(BUILD)/tests/plain-ops.o
$(BUILD)/tests/plain-ops.o: $(OPS_SOURCES) $(wildcard common/sim/exec/ops/*.h)
	@mkdir -p $(@D)
	$(Q)$(CC) $(KIT_CFLAGS) $(SIM_CFLAGS) $(CFLAGS) -DSIM_NO_CLONES -r $(OPS_SOURCES) -o $@ \
		-Doperation_find=plain_operation_find -fno-sanitize=all
	$(Q)objcopy --keep-global-symbol=plain_operation_find $@

test-needs-sim-ops: $(BUILD)/tests/gpu-answers.txt
$(BUILD)/tests/gpu-answers.txt: $(GPU_ANSWERS)
	@mkdir -p $(@D)
	$(Q)xz -dc $< > $@

ANSWER_RECORDER := $(BUILD)/tests/record-answers
RECORDED_MNEMONICS := tests/sim-ops/recorder/mnemonics.txt
RECORDER_OBJECTS := $(call objects_of,$(wildcard tests/sim-ops/recorder/*.c) tests/sim-ops/trial.c \
	$(OPS_SOURCES) common/sim/ptx/type.c)
$(RECORDER_OBJECTS): $(CUDA_STAMP)
$(ANSWER_RECORDER): LDLIBS += -L$(CUDA_INCLUDE)/../lib -lcudart_static -ldl -lrt -lpthread -lm
$(ANSWER_RECORDER): $(RECORDER_OBJECTS) $(BUILD)/obj/common/base/memory.o \
		$(call objects_of,$(wildcard $(addprefix common/base/,str*.c file.c path.c directory.c)))
	$(link_program)

.PHONY: record-instructions
record-instructions: $(ANSWER_RECORDER)
	$(ANSWER_RECORDER) $(RECORDED_MNEMONICS) > $<.ptx
	$(ANSWER_RECORDER) $(RECORDED_MNEMONICS) $<.ptx > $<.txt
	xz -9e -c $<.txt > $(GPU_ANSWERS)
