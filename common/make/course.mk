# The course as it reaches a student: the files to edit, the health check and the handout.

# A handout holds each starter only as .starter.cu, so that unpacking a later one over it cannot
# touch the student's work. The copy to edit is made here.
work_file = $(dir $1)lab$(patsubst 0%,%,$(firstword $(subst -, ,$(patsubst labs/%,%,$1)))).cu
WORK_FILES := $(foreach starter,$(sort $(wildcard labs/[0-9]*/.starter.cu)),$(call work_file,$(starter)))
FIRST_LAB := $(basename $(notdir $(call work_file,$(firstword $(sort $(wildcard labs/[0-9]*/lab.ini))))))
ABSENT_WORK_FILES := $(filter-out $(wildcard $(WORK_FILES)),$(WORK_FILES))
kit programs: $(ABSENT_WORK_FILES)
$(ABSENT_WORK_FILES):
	@[ -e $@ ] || cat $(@D)/.starter.cu > $@

##@ Learning
.PHONY: doctor handout
doctor: $(CLINIC) ## Check the compilers, the GPU and the sandbox, and say how to fix each problem
	@$(MAKE) -s programs || true
	@$(CLINIC) doctor

# $(call pack,FOLDER,ARCHIVE,MODE) packs what FOLDER holds, with no trace of who packed it.
pack = tar -C $1 --sort=name --owner=0 --group=0 --numeric-owner --mode=$3 \
	-czf $2.part $$(ls $1) && mv $2.part $2 && rm -rf $1

##@ Teaching
HANDOUT_FILE = $(if $(HANDOUT),$(call single_quoted,$(call with_home,$(HANDOUT))),$(OUTPUT)/handout.tar.gz)
HANDOUT_TREE = $(OUTPUT)/handout/kernel-clinic
handout: $(CLINIC) $(call unless_prebuilt,$(BUILD)/lib/kit-root) ## Pack the students' tree as build/handout.tar.gz (LABS=1,2, COURSE_DIR=)
	@rm -rf $(OUTPUT)/handout
	@$(CLINIC) init $(HANDOUT_TREE) $(IN_COURSE) --starters-only \
		--labs=$(call single_quoted,$(or $(LABS),$(call typed,LAB))) > /dev/null
	@cd $(HANDOUT_TREE) && find common -type f | LC_ALL=C sort | xargs cat | cksum > .edition
	@$(call pack,$(OUTPUT)/handout,$(HANDOUT_FILE),u+w$(comma)go=rX)
	@echo $(HANDOUT_FILE) holds labs $$(tar -tzf $(HANDOUT_FILE) | sed -n 's|.*/labs/0\?\([0-9]*\)-[^/]*/$$|\1|p')

# The manual names these, but a student's copy lacks the folders that define them.
ABSENT_TARGETS := \
	$(if $(wildcard grading/*.mk),,grade grader graded-mysteries gradescope autolab prairielearn example-downloads) \
	$(if $(wildcard tests/*.mk),,test test-races test-slurm test-courses lint format fuzz bench-sim bench-grader \
		finding-transcripts)
.PHONY: $(ABSENT_TARGETS)
$(ABSENT_TARGETS):
	@echo '`make $@` belongs to the full kit, and this is a copy for students.' >&2
	@echo '`make check` tests and marks your lab; `make doctor` tests this machine.' >&2; false
