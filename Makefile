# Kernel Clinic. `make help` lists the targets; the rules live in common/make/.
.DEFAULT_GOAL := all
include common/make/compile.mk
include common/make/sim.mk

.PHONY: all
all: $(SIM_LIBRARY)
