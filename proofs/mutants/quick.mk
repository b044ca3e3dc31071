# Read after the Makefile in the mutants' copy. Optimising the kernels would take most of each mutant's time.
$(BUILD)/obj/fast/simd/%.o: TUNING += -Og
