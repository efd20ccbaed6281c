test-needs-assignments: grader

# The three assignments of the guide, each from a platform's download to its gradebook.
EXAMPLE_COURSE := tests/assignments/data
.PHONY: test-courses
test-courses: grader | $(BUILD)/ready/archiver ## Grade the three assignments of "Bring your own course" (needs cmake)
	@rm -rf $(BUILD)/courses && mkdir -p $(BUILD)/courses
	@set -e; for lab in 1 2 3; do \
		(cd $(EXAMPLE_COURSE) && bsdtar --format zip -cf - @downloads/$$lab.mtree) > $(BUILD)/courses/$$lab.zip; \
		$(GRADER) $(BUILD)/courses/$$lab.zip --course-dir $(EXAMPLE_COURSE) --out $(BUILD)/courses/$$lab \
			$(call option,confine,CONFINE) $$([ $$lab != 2 ] || echo --roster $(EXAMPLE_COURSE)/downloads/worksheet.csv); \
	done
	@cat $(BUILD)/courses/{1/gradebook-canvas,2/gradebook-moodle-worksheet,3/gradebook-blackboard}.csv | tr -d '\r' \
		| diff $(EXAMPLE_COURSE)/gradebooks.expected - && echo 'The three gradebooks are right.'
