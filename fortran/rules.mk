# The module is installed as source, so only the linter compiles it here.
FORTRAN_LINT := gfortran -std=f2018 -Wall -Wextra -Wimplicit-interface -pedantic -Werror -ffree-line-length-120 -O2

.PHONY: fortran-module
fortran-module: ## bring fortran/oplearn.f90 up to date with the public headers
	@mkdir -p $(BUILD)
	@$(PYTHON) -B fortran/write_module.py >$(BUILD)/oplearn.f90
	@cp $(BUILD)/oplearn.f90 fortran/oplearn.f90

$(BUILD)/tidy/%.f90.ok: %.f90 fortran/oplearn.f90
	@mkdir -p $(@D)
	@$(FORTRAN_LINT) -J$(@D) -I$(BUILD)/tidy/fortran -c $< -o $(@:.ok=.o)
	@touch $@
$(patsubst %,$(BUILD)/tidy/%.ok,$(wildcard examples/*.f90 tests/*/*.f90)): $(BUILD)/tidy/fortran/oplearn.f90.ok
