# The tests again, in builds of their own that stop at the first bad address, leak, undefined operation or race.
SANITIZED_TESTS ?= $(filter-out tests/install/% tests/python/% tests/docs/% tests/proofs/% tests/bench/%,\
	$(TEST_SOURCES:.c=) $(filter tests/formats/% tests/cli/%,$(TEST_SCRIPTS)))
SANITIZER_FLAGS := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all
# A status that no test expects of the command.
SANITIZER_OPTIONS := exitcode=99:allocator_may_return_null=1
# Instrumenting the kernels at their usual -O3 takes minutes.
UNTUNED := TUNING='$$(INSTRUCTION_SET)'
SANITIZER_JOBS = $(if $(findstring -j,$(MAKEFLAGS)),,-j$(shell nproc))

.PHONY: sanitize sanitize-threads sanitized-tests
# Python cannot load an instrumented library, so tests that use the binding beside the command get `make test`'s.
sanitize: $(CHECKED_LIBRARY) ## run the tests under the address and undefined-behaviour sanitizers
	@OPLEARN_TEST_LIBRARY=$(abspath $(CHECKED_LIBRARY)) \
		ASAN_OPTIONS=$(SANITIZER_OPTIONS):suppressions=$(abspath tests/sanitize/address.supp) \
		UBSAN_OPTIONS=$(SANITIZER_OPTIONS):print_stacktrace=1 \
		$(MAKE) $(SANITIZER_JOBS) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZER_FLAGS) -fsanitize=address,undefined' \
		$(UNTUNED) TESTS='$(or $(TESTS),$(SANITIZED_TESTS))' sanitized-tests

sanitize-threads: ## run the test of concurrent calls under the thread sanitizer
	@$(MAKE) $(SANITIZER_JOBS) BUILD=$(BUILD)/sanitize-threads CFLAGS='$(SANITIZER_FLAGS) -fsanitize=thread' \
		$(UNTUNED) $(BUILD)/sanitize-threads/tests/formats/test_threads
	@TSAN_OPTIONS=suppressions=tests/sanitize/threads.supp OPENBLAS_NUM_THREADS=1 \
		$(BUILD)/sanitize-threads/tests/formats/test_threads

sanitized-tests: $(PROGRAMS) $(CHECKED_COMMAND) $(COPIER) $(SELECTED_TESTS)
	@OPLEARN=$(abspath $(CHECKED_COMMAND)) $(PYTHON) tests/run.py $(SELECTED_TESTS)
