.PHONY: mutants
mutants: ## plant bugs that the proofs or tests must catch; MUTANTS=word picks those whose name contains it
	@BUILD=$(BUILD) $(PYTHON) -B proofs/mutants/run.py $(MUTANTS)
