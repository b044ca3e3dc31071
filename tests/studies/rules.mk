# Figures belong to the command, so their test links that part of it.
$(BUILD)/tests/studies/test_plot: $(call objects_of,$(addprefix cli/,plot/plot.c plot/plot_script.c support/replace.c report/report.c report/interrupt.c))
