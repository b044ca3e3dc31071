LIBDIR ?= $(PREFIX)/lib
BIN_TO = $(DESTDIR)$(PREFIX)/bin
LIB_TO = $(DESTDIR)$(LIBDIR)
INCLUDE_TO = $(DESTDIR)$(PREFIX)/include
SHARE_TO = $(DESTDIR)$(PREFIX)/share

INCLUDE_FROM_LIBDIR = $(shell realpath --canonicalize-missing --no-symlinks --relative-to="$(LIBDIR)" "$(PREFIX)/include")
POINTER_BYTES = $(shell echo __SIZEOF_POINTER__ | $(CC) $(CFLAGS) -E -P -x c - | tail -n 1)
LIBDIR_BY_PREFIX = $(LIBDIR:$(PREFIX)/%=$${prefix}/%)
TEMPLATE_VALUES := PREFIX LIBDIR LIBDIR_BY_PREFIX INCLUDE_FROM_LIBDIR VERSION SONAME POINTER_BYTES LIB_LDLIBS
# Installs packaging/$(1).in in the folder $(2), with each @NAME@ replaced by that variable.
install_template = sed '$(foreach name,$(TEMPLATE_VALUES),s|@$(name)@|$($(name))|g;)' packaging/$(1).in | \
	install -D -m 644 /dev/stdin "$(2)/$(1)"

$(BUILD)/oplearn.1: packaging/manual.sh $(BUILD)/oplearn
	@packaging/manual.sh "$(abspath $(BUILD)/oplearn)" $(VERSION) >$@

.PHONY: install uninstall dist
install: all $(BUILD)/oplearn.1 ## install under PREFIX (default /usr/local); DESTDIR stages it
	@install -D -t "$(BIN_TO)" $(PROGRAMS)
	@install -D -m 644 -t "$(LIB_TO)" $(LIBRARIES)
	@ln -sf $(notdir $(SHARED_LIBRARY)) "$(LIB_TO)/$(SONAME)"
	@ln -sf $(SONAME) "$(LIB_TO)/liboplearn.so"
	@install -D -m 644 -t "$(INCLUDE_TO)" lib/include/oplearn.h fortran/oplearn.f90
	@install -D -m 644 -t "$(INCLUDE_TO)/oplearn" lib/include/oplearn/*.h
	@$(call install_template,oplearn.pc,$(LIB_TO)/pkgconfig)
	@$(call install_template,oplearnConfig.cmake,$(LIB_TO)/cmake/oplearn)
	@$(call install_template,oplearnConfigVersion.cmake,$(LIB_TO)/cmake/oplearn)
	@install -D -m 644 -t "$(SHARE_TO)/man/man1" $(BUILD)/oplearn.1
	@ln -sf oplearn.1 "$(SHARE_TO)/man/man1/oplearn-mpi.1"
	@install -D -m 644 packaging/oplearn.bash "$(SHARE_TO)/bash-completion/completions/oplearn"
	@for file in $(wildcard README.md proofs/README.md) $$(find docs examples ref spec -type f ! -name '*.mk' ! -name '*.pyc'); do \
		install -D -m 644 "$$file" "$(SHARE_TO)/doc/oplearn/$$file" || exit; done
	@[ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ldconfig
	@echo "Installed in $(DESTDIR)$(PREFIX)"

uninstall: ## remove what install put there
	@rm -f $(foreach name,$(notdir $(PROGRAMS)),"$(BIN_TO)/$(name)" "$(SHARE_TO)/man/man1/$(name).1") \
		$(foreach name,$(notdir $(LIBRARIES)) $(SONAME) liboplearn.so pkgconfig/oplearn.pc,"$(LIB_TO)/$(name)") \
		"$(INCLUDE_TO)/oplearn.h" "$(INCLUDE_TO)/oplearn.f90" "$(SHARE_TO)/bash-completion/completions/oplearn"
	@rm -rf "$(INCLUDE_TO)/oplearn" "$(LIB_TO)/cmake/oplearn" "$(SHARE_TO)/doc/oplearn"

dist: ## archive the last commit's sources as build/oplearn-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=oplearn-$(VERSION)/ -o $(BUILD)/oplearn-$(VERSION).tar.gz HEAD
