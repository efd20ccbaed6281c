# The hosted autograders' bundles. Each holds the kit's sources with the course file, and the files
# of grading/hosted/PLATFORM/ with @LABS@ filled in.
HOSTS := gradescope autolab prairielearn
BUNDLE = $(BUILD)/bundles/$@
BUNDLE_COURSE = $(or $(call typed,COURSE),$(BUILD)/bundle-course.ini)
BUNDLE_LABS = $(or $(call typed,LABS),$(call typed,LAB))
BUNDLED_SOURCES := Makefile common labs solutions $(filter-out grading/example,$(wildcard grading/*))

# Made once, so that a new bundle draws the same hidden tests as the last.
$(BUILD)/bundle-course.ini:
	@mkdir -p $(@D)
	@(umask 077; printf '[course]\nformat = 1\nseed = %s\n' \
		"$$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')" > $@)

define lay_out_bundle
$(if $(BUNDLE_LABS),,$(error name the labs of this assignment, as in: make $@ LABS=3))
@$(GRADER) --self-check --labs $(call single_quoted,$(BUNDLE_LABS)) --out $(BUILD)/bundles/check \
	--course $(call single_quoted,$(BUNDLE_COURSE))
@rm -rf $(BUNDLE) && mkdir -p $(BUNDLE)/kernel-clinic
@cp -R --parents $(BUNDLED_SOURCES) $(BUNDLE)/kernel-clinic
@cp $(call single_quoted,$(BUNDLE_COURSE)) $(BUNDLE)/kernel-clinic/course.ini
@cp grading/hosted/$@/* grading/hosted/setup.sh $(BUNDLE)
@sed -i 's/@LABS@/$(BUNDLE_LABS)/' $$(grep -l @LABS@ -d skip $(BUNDLE)/*)
endef

.PHONY: $(HOSTS)
$(HOSTS): grader $(if $(filter command line,$(origin COURSE)),,$(BUILD)/bundle-course.ini) \
	| $(BUILD)/ready/archiver

gradescope: ## Build Gradescope's autograder for LABS=N (COURSE=FILE)
	$(lay_out_bundle)
	@cd $(BUNDLE) && bsdtar --format zip -cf ../../gradescope.zip *
	@echo 'Upload $(BUILD)/gradescope.zip as the autograder.'

autolab: ## Build Autolab's autograder for LABS=N (COURSE=FILE)
	$(lay_out_bundle)
	@rm -rf $(BUILD)/autolab && mkdir $(BUILD)/autolab
	@mv $(BUNDLE)/autograde-Makefile $(BUILD)/autolab
	@cp grading/hosted/Dockerfile $(BUNDLE)
	@cd $(BUNDLE) && bsdtar -cf ../../autolab/autograde.tar *
	@echo 'Upload autograde.tar and autograde-Makefile from $(BUILD)/autolab.'

prairielearn: ## Build a PrairieLearn question for LABS=N (COURSE=FILE)
	$(lay_out_bundle)
	@rm -rf $(BUILD)/prairielearn && mkdir $(BUILD)/prairielearn
	@sed "s/@UUID@/$$(cat /proc/sys/kernel/random/uuid)/" $(BUNDLE)/info.json > $(BUILD)/prairielearn/info.json
	@rm $(BUNDLE)/info.json && mv $(BUNDLE)/question.html $(BUILD)/prairielearn
	@cp grading/hosted/Dockerfile $(BUNDLE) && mv $(BUNDLE) $(BUILD)/prairielearn/tests
	@echo 'Copy $(BUILD)/prairielearn into your course as a question, and name your image in its info.json.'
