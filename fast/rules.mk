FAST_PACKAGES := fftw3 fftw3f lapacke openblas
FAST_OBJECTS := $(call objects_of,$(call sources_in,fast))
FAST_LDLIBS := -fopenmp $(call package_libraries,$(FAST_PACKAGES)) -lm
FAST_INCLUDES := -Ifast -fopenmp $(call package_includes,$(FAST_PACKAGES))
$(call built_from,fast/): INCLUDES = $(FAST_INCLUDES)
