# The simulator, as one object that exports only CUDA's runtime API and sim.h. Its other names
# cannot collide with a student's, and a student cannot replace a part of it.
# A second object also has the debugger, so that no other program carries it.
DEBUGGER_SOURCES := $(wildcard common/sim/debug/*.c common/sim/debug/*/*.c)
DEBUGGER_OBJECTS := $(call objects_of,$(DEBUGGER_SOURCES))
DEBUGGER_LIBRARY := $(BUILD)/lib/clinic-debug.o
SIM_SOURCES := $(filter-out $(DEBUGGER_SOURCES),\
	$(wildcard common/sim/*.c common/sim/*/*.c common/sim/*/*/*.c))
SIM_OBJECTS := $(SIM_SOURCES:%.c=$(BUILD)/obj/%.o)
SIM_BASE := addr2line memory str strbuf strlist terminal record_json
SIM_LIBRARY := $(BUILD)/lib/clinic-sim.o
SIM_LDLIBS := -lstdc++ -ljansson -lm -lpthread
# Hiding is not enough: gcc exports a function that has several versions whatever it is told.
# The C library's names are those that runtime/ stands in for.
SIM_EXPORTS := __wrap_main __asan_default_options __lsan_default_suppressions \
	clock clock_gettime gettimeofday \
	_exit _Exit cuda* __cuda* cublas* curand* sim_* read write pread pwrite writev fread fwrite

# Device arithmetic must round once per PTX instruction, so the compiler may not fuse or fold it.
SIM_CFLAGS := -isystem $(BUILD)/lib/cuda-include -fvisibility=hidden -ffp-contract=off \
	-fno-math-errno -fno-trapping-math -fno-strict-aliasing -ftree-vectorize
$(SIM_OBJECTS) $(DEBUGGER_OBJECTS): KIT_CFLAGS += $(SIM_CFLAGS)
$(SIM_OBJECTS) $(DEBUGGER_OBJECTS): $(CUDA_STAMP)

SIM_PARTS := $(SIM_OBJECTS) $(call objects_of,$(SIM_BASE:%=common/base/%.c))
# It also becomes a shared library. With these options that costs a program nothing.
$(SIM_PARTS): KIT_CFLAGS += -fPIC -fno-semantic-interposition -ftls-model=initial-exec
$(SIM_PARTS): common/make/sim.mk
# The argument is the objects.
link_simulator = $(LD) -r $1 -o $(DRAFT) && objcopy --localize-hidden --wildcard \
	$(SIM_EXPORTS:%=--keep-global-symbol='%') --strip-debug $(DRAFT) && $(put_in_place)

$(DEBUGGER_LIBRARY): $(DEBUGGER_OBJECTS)
$(SIM_LIBRARY) $(DEBUGGER_LIBRARY): $(SIM_PARTS)
	$(call say,link,$@)
	@mkdir -p $(@D)
	$(Q)$(call link_simulator,$^)
