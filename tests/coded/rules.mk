# These tests borrow the API tests' samples, which come after the library on the link line and need it again.
CODED_TESTS := $(filter $(BUILD)/tests/coded/%,$(TEST_PROGRAMS))
$(CODED_TESTS): $(call objects_of,tests/api/samples.c)
$(CODED_TESTS): TEST_LDLIBS := $(INTERNAL_LIBRARY) $(TEST_LDLIBS)
