$(call built_from,examples/): INCLUDES = -Ilib/include

.PHONY: demo
demo: $(BUILD)/oplearn ## learn the heat equation, predict on a finer grid, check and diagnose
	@examples/demo.sh "$(abspath $(BUILD)/oplearn)" $(BUILD)/demo
