include $(wildcard lib/*/rules.mk)

LIB_PACKAGES := libzip jansson
LIB_OBJECTS := $(call objects_of,$(call sources_in,lib))
# The root is on the path so that the backends are named in full: "ref/...", "fast/...".
LIB_INCLUDES := -I. -Ilib -Ilib/include -Ispec $(filter-out -Ifast,$(FAST_INCLUDES)) \
	$(call package_includes,$(LIB_PACKAGES)) -DOPLEARN_VERSION='"$(VERSION)"' $(OPTIONAL_INCLUDES)
LIB_LDLIBS := $(OPTIONAL_LDLIBS) $(call package_libraries,$(LIB_PACKAGES)) $(FAST_LDLIBS) -ldl
$(call built_from,lib/): INCLUDES = $(LIB_INCLUDES)

# Their conversion loops are only vectorised at -O3.
$(BUILD)/obj/lib/data/copy.o $(BUILD)/obj/lib/formats/conventions/decoded.o: TUNING = -O3

ALL_OBJECTS := $(REF_OBJECTS) $(FAST_OBJECTS) $(LIB_OBJECTS)

# With every internal name visible, for tests and benchmarks.
INTERNAL_LIBRARY := $(BUILD)/liboplearn-internal.a
$(INTERNAL_LIBRARY): $(ALL_OBJECTS)
	@rm -f $@
	@$(AR) qcsT $@ $^

# One object whose internal names are local, so that a static link sees only opl_ names too.
STATIC_LIBRARY := $(BUILD)/liboplearn.a
$(STATIC_LIBRARY): $(ALL_OBJECTS)
	@echo "AR $@"
	@$(CC) -r -nostdlib -Wl,-d $^ -o $(BUILD)/obj/oplearn.o
	@$(OBJCOPY) --wildcard --keep-global-symbol='opl_*' $(BUILD)/obj/oplearn.o
	@rm -f $@
	@$(AR) rcsD $@ $(BUILD)/obj/oplearn.o

# The interface only ever grows, so the name that programs look for never changes.
SONAME := liboplearn.so.0
SHARED_LIBRARY := $(BUILD)/liboplearn.so.$(VERSION)
$(SHARED_LIBRARY): $(ALL_OBJECTS) lib/exports.map
	@echo "LD $@"
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) -Wl,-soname,$(SONAME),--version-script=lib/exports.map $(ALL_OBJECTS) \
		$(LIB_LDLIBS) -o $@
	@ln -sf $(@F) $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $(BUILD)/liboplearn.so

LIBRARIES += $(STATIC_LIBRARY) $(SHARED_LIBRARY)

.PHONY: shared-library
shared-library: $(SHARED_LIBRARY)
