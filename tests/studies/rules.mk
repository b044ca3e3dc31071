# Figures belong to the command, so their test links that part of it.
$(BUILD)/tests/studies/test_plot: $(call objects_of,$(addprefix cli/,plot/plot.c plot/plot_layout.c plot/plot_script.c report/report.c report/interrupt.c))
$(BUILD)/tests/studies/test_plot: TEST_LDLIBS := $(INTERNAL_LIBRARY) $(TEST_LDLIBS)
