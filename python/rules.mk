.PHONY: wheel
wheel: ## build a Python wheel, library included, in build/wheel
	@rm -rf python/build python/*.egg-info
	$(PYTHON) -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir $(BUILD)/wheel ./python
	@rm -rf python/build python/*.egg-info
	@ls $(BUILD)/wheel/*.whl
