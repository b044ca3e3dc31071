# Settings and the targets people type. Each folder's rules are in its rules.mk.
VERSION := 0.1.0
BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
CFLAGS ?= -O2 -g
# .ci/run sets this to -Werror. For anyone else, a newer compiler's warning must not stop the build.
WERROR ?=

MAKEFLAGS += --no-print-directory --no-builtin-rules
# One target is built on every core unless -j says otherwise. Several, as in `make clean all`, keep their order.
ifeq ($(MAKELEVEL)$(word 2,$(filter-out deps,$(MAKECMDGOALS))),0)
MAKEFLAGS += -j$(shell nproc)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

ifneq ($(filter deps,$(MAKECMDGOALS)),)
include packages.mk
else
include compile.mk
include $(wildcard $(addsuffix /rules.mk,ref fast lib cli proofs tests bench python fortran examples docs packaging .ci))

.PHONY: all clean help
all: $(PROGRAMS) $(LIBRARIES) ## build the command (build/oplearn) and the libraries

clean: ## remove everything built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' packages.mk $(filter-out %.d,$(MAKEFILE_LIST)) | sort | expand -t 16
endif
