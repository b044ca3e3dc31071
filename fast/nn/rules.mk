$(call built_from,fast/nn/): TUNING = -O3 -fno-math-errno -fno-trapping-math
$(call built_from,fast/nn/simd/): TUNING = -O3 -fno-trapping-math -ffp-contract=fast $(INSTRUCTION_SET)
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
$(BUILD)/obj/fast/nn/simd/avx2.o: INSTRUCTION_SET = -mavx2 -mfma
$(BUILD)/obj/fast/nn/simd/avx512.o: INSTRUCTION_SET = -mavx512f -mavx512vl -mavx512dq -mfma -mprefer-vector-width=512
endif
