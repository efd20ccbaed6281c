# The grader, and the example class as each platform would pack it.
GRADER := $(BUILD)/bin/clinic-grade
GRADER_FOLDERS := values course intake confine run marks mystery report
GRADER_PARTS := $(call objects_of,grading/options.c $(wildcard $(GRADER_FOLDERS:%=grading/%/*.c)))
GRADER_LDLIBS := -larchive -lcsv -lyaml -lseccomp -lutf8proc -lz
$(BUILD)/obj/grading/%.o: KIT_CFLAGS += -Igrading
$(call objects_of,grading/report/page.c): grading/report/page.css

$(GRADER): LDLIBS += $(GRADER_LDLIBS) $(KIT_LDLIBS)
$(GRADER): $(call objects_of,grading/main.c) $(GRADER_PARTS) $(KIT_LIBRARY)
	$(link_program)

.PHONY: grader grade graded-mysteries example-downloads
grader: $(call unless_prebuilt,kit $(GRADER)) ## Build build/bin/clinic-grade

grade: grader ## Grade a class: SUBMISSIONS=ZIP_OR_FOLDER (COURSE=, ROSTER=, MARKS=, LABS=, OUT=, STUDENT=, EXPORT=yes)
	$(if $(call typed,SUBMISSIONS)$(call typed,FILE),,$(error name a download or a folder, as in: \
		make grade SUBMISSIONS=grading/example/class COURSE=grading/example/course.ini))
	@$(GRADER) $(or $(call option,file,FILE),$(call single_quoted,$(call typed,SUBMISSIONS))) $(IN_COURSE) \
		$(or $(call option,out,OUT),--out=$(OUTPUT)/grades) $(call option,course,COURSE) \
		$(call option,roster,ROSTER) $(or $(call option,labs,LABS),$(call option,labs,LAB)) \
		$(call option,student,STUDENT) $(call option,marks,MARKS) $(call option,jobs,JOBS) $(call option,on,ON) \
		$(if $(filter-out no No NO 0 false,$(call typed,EXPORT)),--export)

graded-mysteries: grader ## Make each student a mystery, with answer sheets: COURSE=FILE (ROSTER=, LABS=, OUT=)
	@$(GRADER) --mysteries $(IN_COURSE) $(or $(call option,out,OUT),--out=$(OUTPUT)/mysteries) \
		$(call option,course,COURSE) $(call option,roster,ROSTER) $(or $(call option,labs,LABS),$(call option,labs,LAB))

# Each .mtree file lists a download's entries, and which file of the class each one holds.
EXAMPLE_DOWNLOADS := $(patsubst grading/example/downloads/%.mtree,$(BUILD)/example/%.zip,\
	$(wildcard grading/example/downloads/*.mtree))
example-downloads: $(EXAMPLE_DOWNLOADS) ## Pack the example class as each platform does, in build/example
$(BUILD)/example/%.zip: grading/example/downloads/%.mtree grading/example/class \
		| $(BUILD)/ready/archiver
	$(call say,pack,$@)
	@mkdir -p $(@D)
	$(Q)(cd grading/example && bsdtar --format zip -cf - @downloads/$(<F)) > $@
