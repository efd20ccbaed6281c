# How every C file of the kit is compiled.
BUILD ?= build
CFLAGS ?= -O2 -g
CUDA_INCLUDE ?= $(dir $(realpath $(shell command -v nvcc)))../include
KIT_CFLAGS = -std=c11 -D_GNU_SOURCE -Wall -Wextra -Icommon

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(KIT_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
