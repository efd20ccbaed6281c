# `make help` lists each target that has a `## text` beside it, under the last `##@ Heading` of its
# file. Without one, those of grading/ are for teaching and the rest are about the kit. Writing labs
# needs their fixes, which a student's copy lacks.
HELP_HEADINGS := Learning,Teaching,$(if $(wildcard tests/fixes),Writing labs),The kit

.PHONY: help
help: ## List these targets
	@awk -F ':.*## ' 'FNR == 1 {heading = FILENAME ~ /^grading/ ? "Teaching" : "The kit"} \
		/^##@ / {heading = substr($$0, 5)} \
		/^[a-zA-Z0-9-]+:.*## / {rows[heading] = rows[heading] sprintf("  make %-13s %s\n", $$1, $$2)} \
		END {count = split("$(HELP_HEADINGS)", order, ","); \
			for (i = 1; i <= count; i++) if (rows[order[i]]) printf "%s\n%s", order[i], rows[order[i]]}' \
		$(filter %labs.mk,$(MAKEFILE_LIST)) $(filter-out %.d %labs.mk,$(MAKEFILE_LIST))
