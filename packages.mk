# `make deps [GOAL...]`: installs the Debian packages that are missing, and only then reads the other rules, in a
# second make, since they ask pkg-config about those packages. Alone, it installs what every target needs.
BUILD_PACKAGES := gcc libc6-dev binutils pkg-config libfftw3-dev libopenblas-dev liblapacke-dev libzip-dev zlib1g-dev \
	libjansson-dev librandom123-dev libhdf5-dev libnetcdf-dev liblzf-dev libmatio-dev libopenmpi-dev openmpi-bin \
	gnuplot-nox
PACKAGES_test := g++ git time libcmocka-dev libmpfr-dev python3 python3-pytest python3-numpy python3-scipy python3-h5py \
	python3-sklearn python3-pip python3-setuptools python3-wheel python3-venv python3-netcdf4 python3-xarray \
	python3-zarr python3-pandas python3-torch libopenblas0-serial libopenblas0-openmp gfortran cmake
PACKAGES_prove := python3 python3-pytest frama-c-base why3 z3 cvc4
PACKAGES_mutants := $(PACKAGES_test) $(PACKAGES_prove)
PACKAGES_sanitize := $(PACKAGES_test)
PACKAGES_fuzz := $(PACKAGES_test) clang libclang-rt-dev libomp-dev
PACKAGES_bench := g++ libbenchmark-dev
PACKAGES_bench-peers := $(PACKAGES_bench) python3-numpy python3-scipy time
PACKAGES_bench-compare := $(PACKAGES_bench) git python3-scipy valgrind time
PACKAGES_bench-sweep := $(PACKAGES_bench-compare)
PACKAGES_bench-record := $(PACKAGES_bench-compare)
PACKAGES_bench-history := git python3-scipy
PACKAGES_lint := $(PACKAGES_test) $(PACKAGES_bench) clang-tidy clang-format libomp-dev flake8 mypy shellcheck
PACKAGES_test-gate := $(PACKAGES_prove)
PACKAGES_sanitize-threads := $(PACKAGES_test)
PACKAGES_scale := $(PACKAGES_test)
PACKAGES_bench-docs := $(PACKAGES_bench-peers)
PACKAGES_dist := git
PACKAGES_wheel := python3-pip python3-setuptools python3-wheel unzip libopenblas0-pthread
PACKAGES_test-wheel := $(PACKAGES_test) $(PACKAGES_wheel) libtcmalloc-minimal4

GOALS := $(filter-out deps,$(MAKECMDGOALS))
PACKAGES := $(sort $(BUILD_PACKAGES) \
	$(foreach name,$(if $(GOALS),$(GOALS:%=PACKAGES_%),$(filter PACKAGES_%,$(.VARIABLES))),$($(name))))

.PHONY: deps after-deps $(GOALS)
deps: ## install the missing Debian packages: all, or those of the targets named with it
	@IF_PACKAGED=frama-c-base packaging/install-packages.sh $(PACKAGES)
	@$(if $(filter wheel test-wheel,$(or $(GOALS),wheel)),python/get-auditwheel.sh $(BUILD)/auditwheel)

ifneq ($(GOALS),)
$(GOALS): after-deps
	@:
after-deps: deps
	@$(MAKE) $(GOALS)
endif
