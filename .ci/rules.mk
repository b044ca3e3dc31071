# The linters. FILES='a.c b.py' narrows them to some files.
FILES ?= $(sort $(shell find .ci ref spec proofs fast lib cli python fortran tests bench docs examples packaging -name build -prune \
	-o -type f \( -name '*.[ch]' -o -name '*.cc' -o -name '*.inc' -o -name '*.f90' -o -name '*.py' -o -name '*.sh' \
	-o -name '*.bash' -o -name run \) -print 2>/dev/null))
C_FILES = $(filter %.c %.h %.cc %.inc,$(FILES))
PYTHON_FILES = $(filter %.py,$(FILES))
TYPED_PYTHON_FILES = $(filter-out tests/%,$(PYTHON_FILES))
SHELL_FILES = $(filter %.sh %.bash .ci/run,$(FILES))

$(call built_from,proofs/): INCLUDES = -Iref -Ispec -Iproofs
# A theorem is a function that only the provers read, so it has no header.
$(call built_from,proofs/): TUNING = -Wno-missing-prototypes

$(BUILD)/tidy/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(COMPILE_FLAGS) $(TUNING) >$@.log 2>&1 || { grep -v 'warnings* generated' $@.log; false; }
	@$(CC) $(COMPILE_FLAGS) $(TUNING) -Werror -Wno-psabi -fsyntax-only -MMD -MP -MT $@ -MF $(BUILD)/tidy/$*.d $<
	@touch $@
-include $(shell find $(BUILD)/tidy -name '*.d' 2>/dev/null)

.PHONY: lint format
lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(FILES))) $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.f90,$(FILES))) ## warnings, clang-tidy, clang-format, flake8, mypy, shellcheck, include circles
	@$(PYTHON) -B .ci/folder_circles.py lib
	@$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))
	@$(if $(PYTHON_FILES),$(PYTHON) -m flake8 $(PYTHON_FILES))
	@$(if $(TYPED_PYTHON_FILES),$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy $(TYPED_PYTHON_FILES))
	@$(if $(SHELL_FILES),shellcheck -x $(SHELL_FILES))
	@echo "lint: $(words $(FILES)) files are clean"

format: ## apply clang-format
	@$(if $(C_FILES),clang-format -i $(C_FILES))
