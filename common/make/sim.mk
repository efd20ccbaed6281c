# The simulator, as one object that exports only CUDA's runtime API and sim.h. Its other names
# cannot collide with a student's, and a student cannot replace a part of it.
SIM_SOURCES := $(wildcard common/sim/*.c common/sim/*/*.c common/sim/*/*/*.c)
SIM_OBJECTS := $(SIM_SOURCES:%.c=$(BUILD)/obj/%.o)
SIM_LIBRARY := $(BUILD)/lib/clinic-sim.o
SIM_LDLIBS := -ljansson -lm -lpthread

# Device arithmetic must round once per PTX instruction, so the compiler may not fuse or fold it.
$(SIM_OBJECTS): KIT_CFLAGS += -isystem $(CUDA_INCLUDE) -fvisibility=hidden -ffp-contract=off \
	-fno-math-errno -fno-strict-aliasing -ftree-vectorize

$(SIM_LIBRARY): $(SIM_OBJECTS)
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@.tmp
	objcopy --localize-hidden --strip-debug $@.tmp $@
	@rm $@.tmp
