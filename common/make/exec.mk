# What `clinic exec` and assignments need: the simulator as a shared library, and the small
# libraries of common/exec. A confined build may read lib/exec, and not lib/cudart.
EXEC_FOLDER := $(BUILD)/lib/exec
SHARED_SIMULATOR := $(BUILD)/lib/cudart/libclinic-cudart.so
EXEC_OBJECTS := $(call objects_of,$(wildcard common/exec/*.c))
kit: $(SHARED_SIMULATOR) $(addprefix $(EXEC_FOLDER)/,libclinic-preload.so libcuda.so.1 this_module.o names) \
	$(BUILD)/lib/clinic-reporter.o

# These are loaded into programs that have no sanitizer.
$(EXEC_OBJECTS) $(call objects_of,common/sim/support/this_module.c): SANITIZE_FLAGS :=
$(EXEC_OBJECTS): KIT_CFLAGS += -fPIC

# jansson is named in full, because an unpacked toolchain's -ljansson is not position-independent.
$(SHARED_SIMULATOR): $(SIM_LIBRARY)
	@mkdir -p $(@D)
	$(Q)$(CC) -shared $(KIT_LDFLAGS) $< -Wl,-soname,$(@F),-Bsymbolic,-z,nodelete \
		-Wl,-rpath,'$$ORIGIN/../toolchain/lib' $(SIM_LDLIBS:-ljansson=-l:libjansson.so.4) -o $(DRAFT) \
		&& $(put_in_place) && ln -sf $(@F) $(@D)/libcudart.so

$(EXEC_FOLDER)/libclinic-preload.so: $(call objects_of,common/exec/preload.c)
$(EXEC_FOLDER)/libcuda.so.1: $(call objects_of,common/exec/no_driver.c)
$(EXEC_FOLDER)/libclinic-preload.so $(EXEC_FOLDER)/libcuda.so.1:
	@mkdir -p $(@D)
	$(Q)$(CC) -shared $^ -o $(DRAFT) && $(put_in_place)

$(EXEC_FOLDER)/this_module.o: $(call objects_of,common/sim/support/this_module.c)
$(BUILD)/lib/clinic-reporter.o: $(call objects_of,common/exec/reporter.c)
$(EXEC_FOLDER)/this_module.o $(BUILD)/lib/clinic-reporter.o:
	@mkdir -p $(@D)
	$(Q)objcopy --strip-debug $< $(DRAFT) && $(put_in_place)

# CMake looks for these files, and a fetched toolkit lacks them. The linker never opens them.
$(EXEC_FOLDER)/names: common/make/exec.mk
	@mkdir -p $@ && cd $@ && for name in cudart cudart_static cudadevrt culibos cuda \
		{cublas,cublasLt,curand}{,_static}; do ln -sf ../libcuda.so.1 lib$$name.so; done && touch .
