# The tests of host lines look up their own, whatever CFLAGS says.
$(BUILD)/obj/tests/sim-report/site.o: KIT_CFLAGS += -gdwarf-4
