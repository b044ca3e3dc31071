BENCH_OBJECTS := $(call objects_of,bench/registry.c bench/workload.c $(sort $(wildcard bench/cases/*.c)))
$(call built_from,bench/): INCLUDES = $(LIB_INCLUDES)

# It needs NumPy, SciPy and PyTorch, and for the FNO's cases neuraloperator.
PEER_PYTHON ?= $(PYTHON)
PEERS = OPLEARN=$(abspath $(BUILD)/oplearn) OPLEARN_LIBRARY=$(abspath $(SHARED_LIBRARY)) PYTHONPATH=python:$$PYTHONPATH \
	$(PEER_PYTHON) -B bench/peers/peers.py

$(BUILD)/bench: bench/shim.cc bench/bench.h $(BENCH_OBJECTS) $(INTERNAL_LIBRARY)
	@echo "LD $@"
	@$(CXX) -Wall -Wextra $(WERROR) $(CFLAGS) $(LDFLAGS) $(call package_includes,benchmark) $(filter-out %.h,$^) \
		$(call package_libraries,benchmark) $(LIB_LDLIBS) -o $@

$(BUILD)/bench-count $(BUILD)/bench-probe $(BUILD)/bench-turns: $(BUILD)/bench-%: $(BUILD)/obj/bench/%.o $(BENCH_OBJECTS) $(INTERNAL_LIBRARY)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIB_LDLIBS) -o $@

.PHONY: bench bench-peers bench-docs bench-sweep bench-compare bench-record bench-history
bench: $(BUILD)/bench ## time the library; ARGS=--benchmark_filter=REGEX and so on go to Google Benchmark
	@$< --benchmark_min_time=0.2 $(ARGS)

bench-peers: $(BUILD)/oplearn $(SHARED_LIBRARY) ## race SciPy and PyTorch in PEER_PYTHON; CASES=word picks some
	@$(PEERS) $(CASES)

bench-docs: $(BUILD)/oplearn $(SHARED_LIBRARY) ## bench-peers, into the tables and charts of docs/; CASES=fno, kernels or performance picks a page
	@$(PEERS) --docs docs $(CASES)

bench-sweep: $(BUILD)/bench-probe ## fail on a cliff in cost among sizes and modes; JUDGE=avx2, zen3, ... and CASES=word pick some
	@$(PYTHON) -B bench/sweep/sweep.py $< $(CASES) $(addprefix --judge ,$(JUDGE))

bench-compare: ## fail if slower than commit BASE; JUDGE=instructions (with cache misses) or JUDGE=time uses only that
	+@$(PYTHON) -B bench/compare/compare.py --build $(BUILD) $(addprefix --judge ,$(JUDGE)) \
		$(addprefix --cases ,$(CASES)) $(or $(BASE),HEAD^)

bench-record: ## record the guard cases of HEAD, or of COMMITS=A..B, outside the source tree
	+@$(PYTHON) -B bench/compare/record.py '$(or $(COMMITS),HEAD)'

bench-history: ## draw the recorded cases over time, and name the commits where they stepped; CASES=word picks some
	@$(PYTHON) -B bench/compare/history.py $(addprefix --cases ,$(CASES)) $(BUILD)/history.svg
