# What makes a program check ref/'s preconditions (see requires.h). Nothing that is installed has it.
WRAPPER_SOURCES := $(filter-out $(TEST_SOURCES),$(sort $(wildcard tests/preconditions/*.c)))
WRAPPERS := $(call objects_of,$(WRAPPER_SOURCES))
WRAP_FLAGS := $(shell sed -n 's/^WRAPS(\(.*\));$$/-Wl,--wrap=\1/p' $(WRAPPER_SOURCES) </dev/null)

CHECKED_COMMAND := $(BUILD)/oplearn-checked
$(CHECKED_COMMAND): $(CLI_OBJECTS) $(WRAPPERS) $(INTERNAL_LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) $(WRAP_FLAGS) $^ $(LIB_LDLIBS) -o $@

CHECKED_LIBRARY := $(BUILD)/liboplearn-checked.so
$(CHECKED_LIBRARY): $(ALL_OBJECTS) $(WRAPPERS) lib/exports.map
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) $(WRAP_FLAGS) -Wl,--version-script=lib/exports.map $(filter %.o,$^) \
		$(LIB_LDLIBS) -o $@
