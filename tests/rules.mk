# Each tests/KIND/test_*.c is a CMocka program, linked with the folder's other sources and tests/support.
TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c))
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_SCRIPTS := $(sort $(wildcard tests/*/test_*.py))
TEST_LDLIBS := $(call package_libraries,cmocka mpfr) $(LIB_LDLIBS)
$(call built_from,tests/): INCLUDES = $(LIB_INCLUDES) $(call package_includes,cmocka)

include tests/preconditions/wrap.mk

test_helpers = $(call objects_of,$(sort $(filter-out $(TEST_SOURCES) $(WRAPPER_SOURCES),$(wildcard tests/support/*.c $(1)*.c))))

.SECONDEXPANSION:
$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call test_helpers,$$(dir $$*)) $(WRAPPERS) $(INTERNAL_LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(TEST_LDFLAGS) $(WRAP_FLAGS) $^ $(TEST_LDLIBS) -o $@

SELECTED_TESTS := $(foreach test,$(TEST_PROGRAMS) $(TEST_SCRIPTS),\
	$(if $(TESTS),$(if $(strip $(foreach word,$(TESTS),$(findstring $(word),$(test)))),$(test)),$(test)))

.PHONY: test test-programs
test-programs: $(TEST_PROGRAMS)

test: all $(CHECKED_COMMAND) $(CHECKED_LIBRARY) $(SELECTED_TESTS) ## run the tests; TESTS=word picks those whose path contains it
	@OPLEARN=$(abspath $(CHECKED_COMMAND)) OPLEARN_TEST_LIBRARY=$(abspath $(CHECKED_LIBRARY)) \
		$(PYTHON) tests/run.py $(SELECTED_TESTS)

include $(wildcard tests/*/rules.mk)
