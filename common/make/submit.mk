# `make submit` packs the labs that a student has worked on, under the names that the grader knows.
SUBMISSION := $(BUILD)/submission.tar.gz
LAB_FILES = $(wildcard labs/*/lab*.cu)
# Each lab's own file is named after its folder's number, which rules out copies such as lab3-old.cu.
own_file = $(wildcard $1/lab$(patsubst 0%,%,$(firstword $(subst -, ,$(notdir $1)))).cu)
is_edited = $(shell cmp -s $1 $(dir $1).starter.cu || echo yes)
EDITED_FILES = $(foreach file,$(foreach lab,$(wildcard labs/*),$(call own_file,$(lab))),$\
	$(if $(call is_edited,$(file)),$(file)))
SUBMITTED = $(strip $(if $(filter-out all,$(LAB)),$(filter %/lab$(LAB).cu,$(LAB_FILES)),$(EDITED_FILES)))
# Headers that the student has added beside those files. trial.h belongs to the tests.
# With headers the folders are kept, since two labs may each have one of the same name.
OWN_HEADERS = $(filter-out %/trial.h,$(wildcard $(foreach folder,$(dir $(SUBMITTED)) $(addsuffix */,$(dir $(SUBMITTED))),$\
	$(addprefix $(folder)*.,h hh hpp hxx cuh inc inl))))

# The files of assignments, as their lab.ini names them.
HAS_PROJECTS := $(wildcard labs/*/starter)
PROJECT_FILES = $(if $(HAS_PROJECTS),$(shell $(CLINIC) hand-in $(IN_COURSE) $(WHICH_LAB)))

##@ Learning
.PHONY: submit
submit: $(if $(HAS_PROJECTS),programs) ## Pack the labs that you have edited, to hand in (LAB=N for one)
	$(if $(call typed,FILE),$(error make submit packs each lab's own file; choose the lab with LAB=N, and leave FILE out))
	@$(if $(SUBMITTED)$(PROJECT_FILES),,echo '$(if $(filter-out all,$(LAB)),There is no lab $(LAB).,No lab differs \
		from its starter yet; there is nothing to hand in.)' >&2; false)
	@mkdir -p $(BUILD)
	@tar -czhf $(SUBMISSION) --hard-dereference --transform 's|$(if $(OWN_HEADERS)$(PROJECT_FILES),^labs,.*)/||' \
		$(SUBMITTED) $(OWN_HEADERS) $(PROJECT_FILES)
	@echo 'Packed $(notdir $(SUBMITTED) $(OWN_HEADERS) $(PROJECT_FILES)). Hand in $(SUBMISSION).'
	@[ ! -x $(CLINIC) ] || { echo 'As of their last `make check`:'; $(CLINIC) progress | grep -E \
		$(foreach number,$(patsubst lab%.cu,%,$(notdir $(SUBMITTED) $(foreach file,$(PROJECT_FILES),$(call work_file,$(file))))),-e '^. +$(number)  '); } || true
