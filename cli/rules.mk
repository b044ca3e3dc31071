CLI_OBJECTS := $(call objects_of,$(call sources_in,cli))
$(call built_from,cli/): INCLUDES = -Icli -Ilib/include $(call package_includes,jansson) $(COMMAND_LIST)

# commands/NAME.c defines NAME_command. The everyday ones are listed first.
FOUND_COMMANDS := $(sort $(basename $(notdir $(wildcard cli/commands/*.c))))
FIRST_COMMANDS := $(filter $(FOUND_COMMANDS),fit predict eval diagnose check info)
COMMANDS := $(FIRST_COMMANDS) $(filter-out $(FIRST_COMMANDS),$(FOUND_COMMANDS))
$(BUILD)/obj/cli/main.o $(BUILD)/tidy/cli/main.ok: COMMAND_LIST = -D'COMMANDS=$(foreach name,$(COMMANDS),COMMAND($(name)))'
$(BUILD)/obj/cli/main.o: cli/commands

$(BUILD)/oplearn: $(CLI_OBJECTS) $(INTERNAL_LIBRARY)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIB_LDLIBS) -o $@

PROGRAMS += $(BUILD)/oplearn
