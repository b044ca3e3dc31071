# How any C file is compiled. A folder sets its own INCLUDES, which is what keeps the layers apart.
# A zero is the default in every struct here, so initialisers leave trailing fields out on purpose.
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Wno-missing-field-initializers
# Without contraction, results do not depend on where a compiler chooses to fuse a multiply and an add.
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -ffp-contract=off
COMPILE_FLAGS = $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS)

sources_in = $(sort $(shell find $(1) -name "*.c"))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# The patterns that take a folder's settings: its objects, and the linter's pass over the same sources.
built_from = $(BUILD)/obj/$(1)%.o $(BUILD)/tidy/$(1)%.ok
package_includes = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags $(1)))
package_libraries = $(shell $(PKG_CONFIG) --silence-errors --libs $(1))

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE_FLAGS) $(WERROR) -fPIC -fvisibility=hidden $(CFLAGS) $(TUNING) -MMD -MP -c $< -o $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
