CLI_SUPPORT_OBJECTS := $(call objects_of,$(call sources_in,$(addprefix cli/,flags report support)))
CLI_OBJECTS := $(call objects_of,$(filter-out cli/mpi/%,$(call sources_in,cli)))
$(call built_from,cli/): INCLUDES = -Icli -Ilib/include $(call package_includes,jansson) $(CLI_EXTRA_FLAGS)

$(BUILD)/obj/cli/support/startup.o $(BUILD)/tidy/cli/support/startup.ok: CLI_EXTRA_FLAGS = -fopenmp $(call package_includes,openblas)

# commands/NAME.c defines NAME_command. The everyday ones are listed first.
FOUND_COMMANDS := $(sort $(basename $(notdir $(wildcard cli/commands/*.c))))
FIRST_COMMANDS := $(filter $(FOUND_COMMANDS),fit predict eval diagnose check info)
COMMANDS := $(FIRST_COMMANDS) $(filter-out $(FIRST_COMMANDS),$(FOUND_COMMANDS))
$(BUILD)/obj/cli/main.o $(BUILD)/tidy/cli/main.ok: CLI_EXTRA_FLAGS = -D'COMMANDS=$(foreach name,$(COMMANDS),COMMAND($(name)))'
$(BUILD)/obj/cli/main.o: cli/commands

$(BUILD)/oplearn: $(CLI_OBJECTS) $(STATIC_LIBRARY)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIB_LDLIBS) -o $@

# MPI is optional: WITH_MPI=no leaves it out.
MPI_PACKAGE ?= ompi-c
WITH_MPI ?= $(if $(call package_libraries,$(MPI_PACKAGE)),yes,no)
MPI_CHOICE := $(BUILD)/mpi/with-$(WITH_MPI)
$(MPI_CHOICE):
	@rm -rf $(@D) && mkdir -p $(@D) && touch $@
$(BUILD)/oplearn-mpi: $(MPI_CHOICE)

ifeq ($(WITH_MPI),yes)
$(call built_from,cli/mpi/): CLI_EXTRA_FLAGS = -fopenmp $(call package_includes,$(MPI_PACKAGE))
$(BUILD)/oplearn-mpi: $(call objects_of,$(wildcard cli/mpi/*.c) cli/commands/fit.c) $(CLI_SUPPORT_OBJECTS) \
		$(STATIC_LIBRARY)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $(call package_libraries,$(MPI_PACKAGE)) $(LIB_LDLIBS) -o $@
else
$(BUILD)/oplearn-mpi: cli/mpi/absent.sh
	@install -D cli/mpi/absent.sh $@
endif

PROGRAMS += $(BUILD)/oplearn $(BUILD)/oplearn-mpi
