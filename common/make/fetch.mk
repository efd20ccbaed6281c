# Gets what this machine lacks, the first time that it is needed. $(BUILD)/ready/GROUP stands for
# "all of NEEDS_GROUP is here"; a target asks for it as an order-only prerequisite.
#
# A need is THING:DEBIAN_PACKAGE:FEDORA_PACKAGE, and THING is a header, a program, or a path
# under /usr that starts with "share/".
NEEDS_compiler := gcc:gcc:gcc g++:g++:gcc-c++ stdio.h:libc6-dev:glibc-devel addr2line:binutils:binutils
NEEDS_kit := check.h:check:check-devel jansson.h:libjansson-dev:jansson-devel
NEEDS_prompt := editline/readline.h:libedit-dev:libedit-devel
NEEDS_pip := pip3:python3-pip:python3-pip
NEEDS_grader := bwrap:bubblewrap:bubblewrap archive.h:libarchive-dev:libarchive-devel \
	csv.h:libcsv-dev:libcsv-devel zlib.h:zlib1g-dev:zlib-devel yaml.h:libyaml-dev:libyaml-devel \
	seccomp.h:libseccomp-dev:libseccomp-devel utf8proc.h:libutf8proc-dev:utf8proc-devel \
	share/zoneinfo/Asia/Tokyo:tzdata:tzdata
NEEDS_archiver := bsdtar:libarchive-tools:bsdtar
NEEDS_slurm := slurmctld:slurm-wlm:slurm-slurmctld munged:munge:munge
NEEDS_docs := doxygen:doxygen:doxygen \
	share/doxygen-awesome-css:doxygen-awesome-css:doxygen-awesome-css
NEEDS_tests := patch:patch:patch xmllint:libxml2-utils:libxml2 man:man-db:man-db xz:xz-utils:xz \
	cmark.h:libcmark-dev:cmark-devel
NEEDS_browser := chromium:chromium:chromium
NEEDS_lint := clangd:clangd:clang-tools-extra \
	clang-format:clang-format:clang-tools-extra clang-tidy:clang-tidy:clang-tools-extra
# These groups do not work from another folder than the system's.
ROOT_ONLY_GROUPS := compiler slurm browser lint

# CUDA 13.0 Update 2, as NVIDIA publishes it on PyPI.
CUDA_WHEELS := nvidia-cuda-nvcc==13.0.88 nvidia-cuda-crt==13.0.88 nvidia-nvvm==13.0.88 \
	nvidia-cuda-cccl==13.0.85 nvidia-cuda-runtime==13.0.96 nvidia-cuda-profiler-api==13.0.85

field = $(word $1,$(subst :, ,$2))
has_header = $(shell $(CC) $(TOOLCHAIN_CFLAGS) -E -include $1 -x c /dev/null >/dev/null 2>&1 && echo yes)
has_data = $(wildcard /usr/$1 $(TOOLCHAIN_LINK)/$1)
has_program = $(shell PATH='$(PATH)' command -v $1)
has = $(call has_$(if $(filter %.h,$1),header,$(if $(filter share/%,$1),data,program)),$1)
# $(call missing,GROUP,2) lists Debian's names for what it lacks, and 3 Fedora's.
missing = $(sort $(foreach need,$(NEEDS_$1),$(if $(call has,$(call field,1,$(need))),,$\
	$(call field,$2,$(need)))))

# UNPACK=1 leaves the system alone even where it could be changed.
AS_ROOT = $(if $(UNPACK),,$(if $(filter 0,$(shell id -u)),env,$\
	$(shell sudo -n true 2>/dev/null && echo sudo -n env)))
# Nothing is put into a folder that holds anything else.
CAN_UNPACK = $(shell exec 2>/dev/null; mkdir -p '$(TOOLCHAIN_PATH)' && cd '$(TOOLCHAIN_PATH)' \
	&& [ -w . ] && [ -e .kernel-clinic -o -z "$$(ls -A)" ] && touch .kernel-clinic && echo yes)
# $(call way_to_get,GROUP) names one of the three recipes below.
way_to_get = $(if $(call has_program,apt-get),$(if $(AS_ROOT),install,$(if $\
	$(filter $1,$(ROOT_ONLY_GROUPS)),advise,$(if $(CAN_UNPACK),unpack,advise))),advise)

# Someone who lacks a compiler is told of all that the labs need, so that one command is enough.
wanted = $(sort $(call missing,$1,$2) $(if $(filter compiler,$1),$(call missing,kit,$2) \
	$(if $(NVCC_PATH),,$(call missing,pip,$2))))
advice = { echo 'Some packages are missing. Run this, or ask your administrator to, then try again:'; \
	echo '    sudo $(if $(call has_program,dnf),dnf install $(call wanted,$1,3),$\
	apt-get install $(call wanted,$1,2))'; false; } >&2
# $(call or_advise,GROUP) ends a command: its output goes to a log, whose end shows if it fails.
or_advise = >>$@.log 2>&1 || { tail -n 3 $@.log >&2; $(call advice,$1); }

# $(call alone,CONDITION) starts a command that waits for any other make that is fetching, and
# then ends at once if CONDITION says that the work is done.
alone = set -e; exec 9>>$(TOOLCHAIN_LINK)/.kernel-clinic; flock 9 || true; ! $1 || exit 0;

define advise_packages
@$(call advice,$1)
endef

SYSTEM_APT = flock $(@D) $(AS_ROOT) DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300
define install_packages
@echo 'Installing with apt-get: $2'
@$(SYSTEM_APT) update >$@.log 2>&1 || true
@$(SYSTEM_APT) install -y --no-install-recommends $2 $(call or_advise,$1)
endef

# With lists and a cache of its own, apt needs no root. A -dev package's link to a library that the
# system has is pointed there. Students' programs link the small libraries statically, and so run
# from anywhere.
OWN_APT = apt-get -qq -o Debug::NoLocking=1 -o APT::Sandbox::User="$$(id -un)" \
	-o Dir::State::Lists="$$(realpath $@.apt)" -o Dir::Cache="$$(realpath $@.apt)/cache"
define unpack_packages
@echo 'Unpacking into $(TOOLCHAIN), which needs no root: $2'
@$(call alone,[ $@ -nt $(TOOLCHAIN_STAMP) -a $@ -nt common/make/fetch.mk ]) \
	rm -rf $@.apt $@.log; mkdir -p $@.apt/partial $@.apt/cache/archives/partial; \
	$(OWN_APT) update >$@.log 2>&1 || true; \
	$(OWN_APT) install -y --download-only --no-install-recommends $2 $(call or_advise,$1); \
	find $@.apt/cache -name '*.deb' -exec dpkg -x {} $(TOOLCHAIN_LINK)/root ';'; rm -rf $@.apt; \
	(cd $(TOOLCHAIN_LINK); mkdir -p root/usr/lib/$(MULTIARCH); ln -sfn root/usr/lib/$(MULTIARCH) lib; \
		ln -sfn -t . root/usr/include root/usr/share; \
		cd lib; rm -f libjansson.so libsubunit.so; find . -maxdepth 1 -xtype l -exec sh -c \
		'own=/usr/lib/$(MULTIARCH)/$$(basename $$(readlink $$0)); [ ! -e $$own ] || ln -sf $$own $$0' {} ';'); \
	touch $@
endef

get_packages = $(if $2,$(call $(call way_to_get,$1)_packages,$1,$2))
READY := $(addprefix $(BUILD)/ready/,compiler kit prompt pip grader archiver slurm docs tests \
	browser lint)
$(READY): $(BUILD)/ready/%: $(TOOLCHAIN_STAMP) common/make/fetch.mk
	$(call get_packages,$*,$(call missing,$*,2))
	@touch $@
$(filter-out %/compiler,$(READY)): | $(BUILD)/ready/compiler
$(filter-out %/compiler %/kit,$(READY)): | $(BUILD)/ready/kit
$(call objects_of,$(shell find grading tests/grad* -name '*.c' 2>/dev/null)): | $(BUILD)/ready/grader

# pip works in a folder beside the toolkit's, so an interrupted download leaves no half of one.
.PHONY: fetch-cuda
WHEELS := $(TOOLCHAIN_LINK)/wheels
fetch-cuda: | $(if $(NVCC),,$(BUILD)/ready/pip)
	$(if $(NVCC),$(error NVCC=$(NVCC) is not the nvcc of CUDA 12 or 13))
	$(if $(CAN_UNPACK),,$(error no nvcc was found, and $(TOOLCHAIN) is read-only or holds other \
		things; name an nvcc with NVCC=PATH, or a new folder with TOOLCHAIN=DIR))
	@echo 'Fetching nvcc 13.0 from PyPI into $(TOOLCHAIN)/cuda; this happens once'
	@$(call alone,$(if $(wildcard $(TOOLCHAIN_LINK)/cuda),false,[ -d $(TOOLCHAIN_LINK)/cuda ])) \
		rm -rf $(WHEELS) $(TOOLCHAIN_LINK)/cuda; \
		PYTHONPATH=$(TOOLCHAIN_LINK)/root/usr/lib/python3/dist-packages \
		PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
		--no-cache-dir --no-deps --only-binary :all: --target $(WHEELS) $(CUDA_WHEELS) \
		|| { echo 'Could not fetch nvcc. Check the network, or install the CUDA Toolkit (12 or 13)' \
			'and run: make NVCC=/path/to/nvcc'; false; } >&2; \
		ln -s lib $(WHEELS)/nvidia/cu13/lib64; \
		mv $(WHEELS)/nvidia/cu13 $(TOOLCHAIN_LINK)/cuda; rm -rf $(WHEELS)

.PHONY: toolchain
toolchain: $(CUDA_STAMP) $(BUILD)/ready/kit ## Only fetch what the labs need (TOOLCHAIN=DIR)

# A build that lacks one of these headers fetches it.
.PHONY: headers
headers: kit ## Fetch the headers of cuBLAS and cuRAND now, for use offline
	@printf '#include <%s>\n' cublas_v2.h curand.h > $(BUILD)/headers.cpp
	@$(BUILD)/bin/clinic cc -c $(BUILD)/headers.cpp -o /dev/null
