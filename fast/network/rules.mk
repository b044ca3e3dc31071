$(call built_from,fast/network/): TUNING = -O3 -fno-math-errno -fno-trapping-math
$(call built_from,fast/network/simd/): TUNING = -O3 -fno-trapping-math -ffp-contract=fast $(INSTRUCTION_SET)
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
$(BUILD)/obj/fast/network/simd/avx2.o: INSTRUCTION_SET = -mavx2 -mfma
$(BUILD)/obj/fast/network/simd/avx512.o: INSTRUCTION_SET = -mavx512f -mavx512vl -mavx512dq -mfma -mprefer-vector-width=512
endif
