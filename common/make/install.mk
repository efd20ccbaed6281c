# Installing the kit, and packing its sources.
PREFIX ?= /usr/local
KIT_VERSION := $(shell sed -n 's/.*define KIT_VERSION "\(.*\)"/\1/p' common/base/kit.h)
HAS_GRADER := $(wildcard grading/*.mk)
PROGRAMS := clinic $(if $(HAS_GRADER),clinic-grade)
MAN_PAGES := $(PROGRAMS:%=$(BUILD)/man/%.1)

# A manual page is its template with the program's own help in place of @HELP@.
as_roff = sed -e 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/; 1i .nf' -e '$$a .fi'
$(BUILD)/man/clinic.help: $(CLINIC)
	@mkdir -p $(@D)
	@for command in $$($< --help | awk '/^  [a-z]/ {print $$1}'); do \
		echo ".SS $$command"; $< $$command --help | $(as_roff); done > $@
$(BUILD)/man/clinic-grade.help: $(BUILD)/bin/clinic-grade
	@mkdir -p $(@D)
	@$< --help | $(as_roff) > $@
$(BUILD)/man/%.1: common/install/%.1.in $(BUILD)/man/%.help
	@sed -e 's/@VERSION@/$(KIT_VERSION)/; /@HELP@/{r $(word 2,$^)' -e 'd}' $< > $@

# The programs and libraries go to lib/, and the course to share/, which the grader hides from
# students' code. The links between them are relative, so the prefix can be moved.
INSTALL_ROOT = '$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))'
INSTALL_LIB = $(INSTALL_ROOT)/lib/kernel-clinic
INSTALL_DATA = $(INSTALL_ROOT)/share/kernel-clinic
INSTALL_BASH = $(INSTALL_ROOT)/share/bash-completion/completions
INSTALL_ZSH = $(INSTALL_ROOT)/share/zsh/site-functions

# Solutions and hidden tests are always closed, and so is what was closed in the checkout, unless
# all of it was, by a umask. Closed files belong to the person who ran sudo.
set_permissions = { [ -n "$$(find Makefile -perm -o=r)" ] || chmod -R go=rX Makefile README.md .[a-z]* docs labs; } \
	&& chmod -R go=rX common \
	&& find . '(' -path ./solutions -o -path ./grading/hidden -o -path ./grading/mysteries ')' -exec chmod -R go= {} + \
	&& { [ $$(id -u) != 0 ] || find . ! -perm -o=r -exec chown $${SUDO_UID:-0} {} +; }

# Both targets replace whole folders, which must not be a checkout or this build's toolchain.
.PHONY: install uninstall dist install-is-safe
install-is-safe:
	@[ ! -e $(INSTALL_LIB) -a ! -e $(INSTALL_DATA) -o -e $(INSTALL_LIB)/lib/installed ] \
		|| { echo $(INSTALL_DATA) or $(INSTALL_LIB) 'is no installed kit; choose another PREFIX'; false; } >&2
	@[ ! '$(TOOLCHAIN_PATH)' -ef $(INSTALL_LIB)/lib/toolchain -o -L $(INSTALL_LIB)/lib/toolchain ] \
		|| { echo 'This tree builds with the kit that is installed there; choose another PREFIX'; false; } >&2

install: install-is-safe kit $(PROGRAMS:%=$(BUILD)/bin/%) $(MAN_PAGES) ## Install the kit (PREFIX=/usr/local, DESTDIR=)
	+@$(try_line_editor)
	@rm -rf $(INSTALL_LIB) $(INSTALL_DATA)
	@install -D -m 644 /dev/null $(INSTALL_LIB)/lib/installed
	@install -D -t $(INSTALL_LIB)/bin $(PROGRAMS:%=$(BUILD)/bin/%)
	@cp -RP $(BUILD)/lib $(INSTALL_LIB)/ && rm $(INSTALL_LIB)/lib/*.a
	@echo ../../../share/kernel-clinic > $(INSTALL_LIB)/lib/kit-root
ifneq ($(TOOLCHAIN_IS_OWN),)
	@rm $(INSTALL_LIB)/lib/toolchain
	@[ ! -d .toolchain ] || cp -RP .toolchain $(INSTALL_LIB)/lib/toolchain
endif
	@chmod -R go=rX $(INSTALL_LIB)
	@umask 022 && install -d $(INSTALL_DATA) && $(CLINIC) pack install $(INSTALL_DATA) $(IN_COURSE) \
		&& install -d $(INSTALL_DATA)/build/bin
	@ln -s -t $(INSTALL_DATA)/build/bin $(PROGRAMS:%=../../../../lib/kernel-clinic/bin/%)
	@cd $(INSTALL_DATA) && $(set_permissions)
	@install -d $(INSTALL_ROOT)/bin
	@ln -sf -t $(INSTALL_ROOT)/bin $(PROGRAMS:%=../lib/kernel-clinic/bin/%)
	@install -D -m 644 -t $(INSTALL_ROOT)/share/man/man1 $(MAN_PAGES)
	@install -D -m 644 common/install/completion.bash $(INSTALL_BASH)/clinic
	$(if $(HAS_GRADER),@ln -sf clinic $(INSTALL_BASH)/clinic-grade)
	@install -D -m 644 common/install/completion.zsh $(INSTALL_ZSH)/_clinic
	@echo 'Installed $(PROGRAMS) in' $(INSTALL_ROOT)/bin'. Next: `clinic init DIR` makes a copy of the labs to work in.'

uninstall: install-is-safe ## Remove what `make install` put under PREFIX
	rm -rf $(INSTALL_LIB) $(INSTALL_DATA) $(INSTALL_ZSH)/_clinic \
		$(foreach program,clinic clinic-grade,$(INSTALL_ROOT)/bin/$(program) \
		$(INSTALL_ROOT)/share/man/man1/$(program).1 $(INSTALL_BASH)/$(program))

# Labs go in as their starters, whatever has been tried in them here.
DIST_NAME := kernel-clinic-$(KIT_VERSION)
DIST_TREE := $(BUILD)/dist/$(DIST_NAME)
dist: $(CLINIC) $(call unless_prebuilt,$(BUILD)/lib/kit-root) ## Pack this tree, with any solutions in it, as build/kernel-clinic-VERSION.tar.gz
	@rm -rf $(BUILD)/dist && install -d -m 700 $(BUILD)/dist
	@$(CLINIC) pack dist $(DIST_TREE) $(IN_COURSE)
	@umask 077 && $(call pack,$(BUILD)/dist,$(BUILD)/$(DIST_NAME).tar.gz,u+w$(comma)go-w)
	@echo $(BUILD)/$(DIST_NAME).tar.gz
