include $(wildcard lib/*/rules.mk)

LIB_PACKAGES := libzip jansson
LIB_OBJECTS := $(call objects_of,$(call sources_in,lib))
# The root is on the path so that the backends are named in full: "ref/...", "fast/...".
LIB_INCLUDES := -I. -Ilib -Ilib/include -Ispec $(filter-out -Ifast,$(FAST_INCLUDES)) \
	$(call package_includes,$(LIB_PACKAGES)) -DOPLEARN_VERSION='"$(VERSION)"' $(OPTIONAL_INCLUDES)
LIB_LDLIBS := $(OPTIONAL_LDLIBS) $(call package_libraries,$(LIB_PACKAGES)) $(FAST_LDLIBS)
$(call built_from,lib/): INCLUDES = $(LIB_INCLUDES)

ALL_OBJECTS := $(REF_OBJECTS) $(FAST_OBJECTS) $(LIB_OBJECTS)

# With every internal name visible, for tests and benchmarks.
INTERNAL_LIBRARY := $(BUILD)/liboplearn-internal.a
$(INTERNAL_LIBRARY): $(ALL_OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

LIBRARIES += $(INTERNAL_LIBRARY)
