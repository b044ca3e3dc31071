# Figures belong to the command, so their test links that part of it.
$(BUILD)/tests/studies/test_plot: $(call objects_of,$(addprefix cli/support/,plot.c plot_script.c replace.c report.c interrupt.c))
