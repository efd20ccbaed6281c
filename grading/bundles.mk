# The hosted autograders' bundles. Each holds the programs' sources, the course with its course file,
# and the files of grading/hosted/PLATFORM/ with @LABS@ filled in. Only their owner can read them.
HOSTS := gradescope autolab prairielearn
BUNDLE = $(OUTPUT)/bundles/$@
SEED_FILE = $(OUTPUT)/bundle-course.ini
BUNDLE_COURSE = $(if $(call typed,COURSE),$(call single_quoted,$(call typed,COURSE)),$(SEED_FILE))
BUNDLE_LABS = $(or $(call typed,LABS),$(call typed,LAB))

# Made once, so that a new bundle draws the same hidden tests as the last.
make_seed = [ -e $(SEED_FILE) ] || (umask 077; printf '[course]\nformat = 1\nseed = %s\n' \
	"$$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')" > $(SEED_FILE))

define lay_out_bundle
$(if $(BUNDLE_LABS),,$(error name the labs of this assignment, as in: make $@ LABS=3))
@mkdir -p $(OUTPUT) && install -d -m 700 $(OUTPUT)/bundles
$(if $(call typed,COURSE),,@$(make_seed))
@$(GRADER) --self-check --autograder $@ --labs $(call single_quoted,$(BUNDLE_LABS)) $(IN_COURSE) \
	--course $(BUNDLE_COURSE) --out $(OUTPUT)/bundles/check > /dev/null
@rm -rf $(BUNDLE) && $(CLINIC) pack autograder $(BUNDLE)/kernel-clinic $(IN_COURSE)
@mkdir -p $(BUNDLE)/kernel-clinic/{labs,solutions} # a course may have only mysteries
@install -m 600 $(BUNDLE_COURSE) $(BUNDLE)/kernel-clinic/course.ini
@cd $(BUNDLE) && cp kernel-clinic/grading/hosted/{$@/*,setup.sh} . \
	&& sed -i 's/@LABS@/$(BUNDLE_LABS)/' $$(grep -l @LABS@ -d skip *)
endef

# An image may be public, so its folder holds no lab, solution, test or seed.
define lay_out_image
@rm -rf $(OUTPUT)/image && $(CLINIC) pack image $(OUTPUT)/image/kernel-clinic $(IN_COURSE)
@cp grading/hosted/{Dockerfile,setup.sh} $(OUTPUT)/image
@echo 'Build the image from' $(OUTPUT)/image', which holds no secret.'
endef

.PHONY: $(HOSTS)
$(HOSTS): grader

gradescope: | $(call unless_prebuilt,$(BUILD)/ready/archiver) ## Build Gradescope's autograder for LABS=N (COURSE=FILE, COURSE_DIR=)
	$(lay_out_bundle)
	@cd $(BUNDLE) && rm -f ../../gradescope.zip && umask 077 && bsdtar --format zip -cf ../../gradescope.zip *
	@echo Upload $(OUTPUT)/gradescope.zip as the autograder.

autolab: ## Build Autolab's autograder for LABS=N (COURSE=FILE, COURSE_DIR=)
	$(lay_out_bundle)
	$(lay_out_image)
	@rm -rf $(OUTPUT)/autolab && mkdir -m 700 $(OUTPUT)/autolab
	@cd $(BUNDLE) && mv autograde-Makefile ../../autolab && tar -cf ../../autolab/autograde.tar *
	@echo Upload autograde.tar and autograde-Makefile from $(OUTPUT)/autolab.

prairielearn: ## Build a PrairieLearn question for LABS=N (COURSE=FILE, COURSE_DIR=)
	$(lay_out_bundle)
	$(lay_out_image)
	@rm -rf $(OUTPUT)/prairielearn && mkdir -m 700 $(OUTPUT)/prairielearn
	@sed -i "s/@UUID@/$$(cat /proc/sys/kernel/random/uuid)/" $(BUNDLE)/info.json
	@mv $(BUNDLE)/{info.json,question.html} $(OUTPUT)/prairielearn
	@mv $(BUNDLE) $(OUTPUT)/prairielearn/tests
	@echo Copy $(OUTPUT)/prairielearn into your course as a question, and name your image in its info.json.
