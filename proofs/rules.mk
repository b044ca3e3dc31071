include $(wildcard proofs/*/rules.mk)

.PHONY: prove test-gate
prove: test-gate ## prove ref/ against spec/ with Frama-C (see proofs/README.md)
	@BUILD=$(BUILD) $(PYTHON) -B proofs/gate/prove.py

test-gate: ## check that `make prove` refuses each kind of unsound proof
	@BUILD=$(BUILD) $(PYTHON) -B proofs/gate/test_gate.py
