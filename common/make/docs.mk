# The course site. Walk-throughs, hints and debriefs are left out, so a class can see all of it.
DOCS := $(BUILD)/docs
DOCS_THEME = $(firstword $(wildcard $(addsuffix /share/doxygen-awesome-css,$(TOOLCHAIN_LINK) /usr)))

# Doxygen names a Markdown page after its path.
page_name = md_$(subst -,_,$(subst /,_,$(basename $1)))
# $(call chapter,NAME,TITLE,FILES) is a page that gathers others beneath it in the sidebar.
chapter = '/** @page $1 $2' $(foreach file,$(wildcard $3),'- @subpage $(call page_name,$(file))') '*/'
pages = $(1:%=docs/%.md)

DOCS_CONTENTS = \
	$(call chapter,start,Start here,$(call pages,getting-started quick-start-zh doing-the-labs pictures \
		debugger install commands cuda-errors old-cuda-code glossary)) \
	$(call chapter,course,How CUDA works,$(call pages,$(addprefix course/,threads-and-grids memory-spaces \
		barriers-and-fences pointers measuring debugging-method debugging-on-a-gpu))) \
	$(call chapter,handouts,The labs,$(sort $(wildcard labs/*/README.md))) \
	$(call chapter,findings,Findings,$(sort $(wildcard docs/findings/*.md))) \
	$(call chapter,teaching,Teaching,$(call pages,syllabus instructors-guide course-file results \
		hosted-autograders grading-at-scale threat-model writing-a-lab)) \
	$(call chapter,inside,How the kit works,$(call pages,simulator instructions costs on-a-gpu speed \
		architecture harness changelog))

WORD_INDEX := $(BUILD)/site/word-index
$(WORD_INDEX): $(call objects_of,common/site/word_index.c) $(KIT_LIBRARY)
	$(link_program)

##@ Learning
.PHONY: docs
docs: $(WORD_INDEX) | $(BUILD)/ready/docs ## Build the course site, build/docs/index.html
	@rm -rf $(DOCS) && mkdir -p $(DOCS)
	@printf '%s\n' $(DOCS_CONTENTS) > $(BUILD)/contents.dox
	@$< $(sort $(wildcard docs/*.md docs/*/*.md labs/*/README.md)) >> $(BUILD)/contents.dox
	@printf '%s\n' '@INCLUDE = docs/Doxyfile' 'OUTPUT_DIRECTORY = "$(DOCS)"' \
		'INPUT += "$(BUILD)/contents.dox" $(wildcard grading)' \
		'HTML_EXTRA_STYLESHEET = "$(DOCS_THEME)/doxygen-awesome.css" docs/site.css' \
		'WARN_AS_ERROR = $(if $(WERROR),FAIL_ON_WARNINGS,NO)' | doxygen -
	@cp docs/course/reference.c $(DOCS)
	@echo 'Open $(DOCS)/index.html in a browser.'
