# The commands for doing and writing labs. `clinic` does the work and finds the labs by itself.
WHICH_LAB = $(if $(LAB),--lab=$(call single_quoted,$(LAB)),$(or $(call option,lab,lab),$(call option,lab,LABS)))
WHERE = $(if $(ON),--on=$(call single_quoted,$(ON)),$(call option,on,on))
FILE_OPTION = $(or $(call option,file,FILE),$(call option,file,file))
WHICH_FILE = $(FILE_OPTION) $(call option,seed,SEED)

# Whatever was typed is passed on, so that `make lab33` gets the list of labs. A pattern rule
# would also match files such as lab.c.
LAB_GOALS := $(foreach goal,$(filter lab% Lab% LAB%,$(MAKECMDGOALS)),$(if $(findstring /,$(goal)),,$(goal)))
LAB_COMMANDS := run check debug explain hint watch progress reset solution profile bench
.PHONY: $(LAB_GOALS) $(LAB_COMMANDS) mystery new-lab new-assignment verify-labs transcripts

# make takes the last word of `make reset 3` or `make explain leak` for a second target. It is
# refused first, or the command would be carried out on the current lab.
FINDING_KINDS := $(basename $(notdir $(wildcard docs/findings/*.md)))
STRAY_WORDS := $(filter $(addsuffix %,0 1 2 3 4 5 6 7 8 9) $(FINDING_KINDS),$(MAKECMDGOALS))
$(LAB_GOALS) $(LAB_COMMANDS) mystery submit: $(STRAY_WORDS)

##@ Learning
define listed_by_make_help
labN: ## Build lab N and make it the current lab
endef
$(LAB_GOALS): programs
	@$(CLINIC) lab $(IN_COURSE) $(or $(if $(filter lab,$@),$(WHICH_LAB)),$(call single_quoted,$@)) $(WHERE) $(FILE_OPTION)

mystery: programs ## Make a program with a fault for you to find, as the current lab (LEVEL=1|2|3, SEED=)
	@$(CLINIC) mystery start $(IN_COURSE) $(or $(call option,level,LEVEL),$(call option,level,level)) \
		$(or $(call option,seed,SEED),$(call option,seed,seed))

$(LAB_COMMANDS): programs | $(LAB_GOALS) $(filter mystery,$(MAKECMDGOALS))
run: ## Run the current lab and see its symptom (LAB=N, TEST=name, ON=gpu)
	@$(CLINIC) symptom $(IN_COURSE) $(WHICH_LAB) $(WHERE) $(WHICH_FILE) $(call option,test,TEST)
check: ## Judge the current lab (LAB=N, LAB=all, TEST=name, ON=gpu)
	@$(CLINIC) check $(IN_COURSE) $(WHICH_LAB) $(WHERE) $(WHICH_FILE) $(call option,test,TEST)
debug: ## Open the first failing test in the debugger (LAB=N, TEST=name, SCRIPT=file)
	+@$(if $(call typed,SCRIPT),,$(try_line_editor))
	@$(CLINIC) debug-test $(IN_COURSE) $(WHICH_LAB) $(WHICH_FILE) $(call option,test,TEST) \
		$(if $(call typed,SCRIPT),--batch -x $(call single_quoted,$(call typed,SCRIPT)))
explain: ## Draw what went wrong, on a page for your browser
	@$(CLINIC) pictures $(IN_COURSE) $(WHICH_LAB) $(WHICH_FILE)
hint: ## Get the next hint for what is wrong now
	@$(CLINIC) hint $(IN_COURSE) $(WHICH_LAB) $(WHICH_FILE)
watch: ## Check on every save, and move on when the lab passes
	@$(CLINIC) watch $(IN_COURSE) $(WHICH_LAB) $(FILE_OPTION)
progress: ## See the course at a glance
	@$(CLINIC) progress $(IN_COURSE)
reset: ## Restore the starter, keeping a copy of your work
	@$(CLINIC) reset $(IN_COURSE) $(WHICH_LAB) $(FILE_OPTION)
solution: ## Read the walk-through and the solution, if the course has them
	@$(CLINIC) solution $(IN_COURSE) $(WHICH_LAB) $(FILE_OPTION)
profile: ## See what each line costs
	@$(CLINIC) profile $(IN_COURSE) $(WHICH_LAB) $(WHICH_FILE)
bench: ## Time your version on a GPU, beside a copy of the same bytes
	@$(CLINIC) bench $(IN_COURSE) $(WHICH_LAB) $(WHICH_FILE)

##@ Writing labs
new-lab: programs ## Create a new lab that already works (NAME=30-prefix-sums)
	@$(CLINIC) new-lab $(IN_COURSE) $(call single_quoted,$(call typed,NAME))
new-assignment: programs ## Create an assignment, a project with its own build (NAME=30-scan)
	@$(CLINIC) new-assignment $(IN_COURSE) $(call single_quoted,$(call typed,NAME))
verify-labs: programs ## Prove every lab's starter, solution, fixes and transcripts, and the mysteries (LAB=N, LAB=mystery, SAMPLE=N)
	@$(if $(filter mystery,$(LAB)),,$(CLINIC) verify-labs $(IN_COURSE) $(WHICH_LAB))
	@$(if $(filter-out %='mystery' %='all',$(WHICH_LAB)),,$(CLINIC) mystery verify $(IN_COURSE) \
		$(call option,sample,SAMPLE) $(call option,seed,SEED))
transcripts: programs ## Rewrite the transcripts in the handouts (LAB=N)
	@$(CLINIC) transcripts $(IN_COURSE) $(WHICH_LAB)

verify-labs transcripts new-lab: | $(call unless_prebuilt,$(BUILD)/ready/tests)

# A mistyped target gets a suggestion; a missing file is still an error.
LISTED_TARGETS = $(shell sed -n 's/^\([a-z][a-z-]*\):.*\#\# .*/\1/p' $(filter-out %.d,$(MAKEFILE_LIST)))
.DEFAULT:
	@$(if $(and $(filter $@,$(MAKECMDGOALS)),$(wildcard $(CLINIC))),\
		$(CLINIC) suggest $(call single_quoted,$@) $(LISTED_TARGETS),\
		$(if $(filter %.d,$@),,echo 'There is no target or file $@; `make help` lists the targets.' >&2;) false)
