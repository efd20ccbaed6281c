RACE_PROGRAMS ?= 50
RACE_SEED ?= 100

.PHONY: test-races
test-races: ## Judge many generated kernels with and without a race (RACE_PROGRAMS=50 RACE_SEED=100)
	@RACE_PROGRAMS=$(RACE_PROGRAMS) RACE_SEED=$(RACE_SEED) $(MAKE) -s test SUITE=races
