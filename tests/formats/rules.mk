COPIER := $(BUILD)/tests/formats/copier
$(COPIER): $(BUILD)/obj/tests/formats/copier/copier.o $(INTERNAL_LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIB_LDLIBS) -o $@
test test-programs: $(COPIER)

.PHONY: scale
scale: $(BUILD)/oplearn ## measure time and memory on each kind of file at n and 10n samples
	@$(PYTHON) -B tests/formats/scale.py $(abspath $<)

$(BUILD)/tests/formats/test_allocation_failures: TEST_LDFLAGS = \
	$(foreach name,malloc calloc realloc aligned_alloc free json_loads,-Wl,--wrap=$(name))
