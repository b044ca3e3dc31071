$(call built_from,examples/): INCLUDES = -Ilib/include

.PHONY: demo
demo: $(BUILD)/oplearn ## find a model of Darcy flow, draw its errors, and check it
	@examples/demo.sh "$(abspath $(BUILD)/oplearn)" $(BUILD)/demo
