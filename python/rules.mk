# What setup.py puts into the package: the library, the command, and a front for the library and for libnetcdf.
PACKAGED := $(BUILD)/python
PACKAGED_LDFLAGS := -s -Wl,--disable-new-dtags,-rpath,'$$ORIGIN'

# A front is allocator.c alone, linked to a library and loaded in its place with RTLD_DEEPBIND.
# libnetcdf's also shows it to auditwheel, which bundles and renames only what is linked.
OPLEARN_FRONT := $(PACKAGED)/front-oplearn.so
NETCDF_FRONT := $(PACKAGED)/front-netcdf.so
$(OPLEARN_FRONT): $(PACKAGED)/liboplearn.so
$(NETCDF_FRONT): FRONT_LDLIBS = $(call package_libraries,netcdf)
$(OPLEARN_FRONT) $(NETCDF_FRONT): $(call objects_of,python/allocator.c)
	@mkdir -p $(@D)
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) $(PACKAGED_LDFLAGS) -Wl,-z,initfirst,--no-as-needed $^ $(FRONT_LDLIBS) -ldl -o $@

# The one object in which the package's library differs from the usual one.
NETCDF_LOADER := $(call objects_of,lib/formats/netcdf/library.c)
PACKAGED_NETCDF_LOADER := $(BUILD)/obj/python/netcdf_loader.o
$(PACKAGED_NETCDF_LOADER): private INCLUDES = $(filter-out -DOPLEARN_NETCDF_DLOPEN_%,$(LIB_INCLUDES)) \
	-DOPLEARN_NETCDF_DLOPEN_NAME='"$$ORIGIN/$(notdir $(NETCDF_FRONT))"' -DOPLEARN_NETCDF_DLOPEN_FLAGS=RTLD_DEEPBIND
$(PACKAGED_NETCDF_LOADER): lib/formats/netcdf/library.c $(NETCDF_LOADER)
	@mkdir -p $(@D)
	@$(CC) $(COMPILE_FLAGS) $(WERROR) -fPIC -fvisibility=hidden $(CFLAGS) -c $< -o $@

$(PACKAGED)/liboplearn.so: $(filter-out $(NETCDF_LOADER),$(ALL_OBJECTS)) $(PACKAGED_NETCDF_LOADER) lib/exports.map
	@echo "LD $@"
	@mkdir -p $(@D)
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) $(PACKAGED_LDFLAGS) -Wl,-soname,$(@F),--version-script=lib/exports.map \
		$(filter %.o,$^) $(LIB_LDLIBS) -o $@

$(PACKAGED)/oplearn: $(CLI_OBJECTS) $(PACKAGED)/liboplearn.so
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $(PACKAGED_LDFLAGS) $^ -Wl,--as-needed $(LIB_LDLIBS) -o $@

.PHONY: python-binaries wheel test-wheel
python-binaries: $(PACKAGED)/oplearn $(OPLEARN_FRONT) $(if $(NETCDF_PACKAGE),$(NETCDF_FRONT))
test: python-binaries

WHEEL_STAGE := $(BUILD)/wheel-stage
# The BLAS and LAPACK that are bundled, whichever ones the system has selected. This build is thread-safe.
WHEEL_BLAS = /usr/lib/$(shell $(CC) -print-multiarch)/openblas-pthread

# `make deps` puts auditwheel and its patchelf here if they are not installed.
wheel: export PATH := $(PATH):$(abspath $(BUILD))/auditwheel/bin
wheel: python-binaries ## build a Python wheel that needs nothing but NumPy, in build/wheel
	@command -v auditwheel >/dev/null || { echo "make wheel needs auditwheel. Run 'pip install auditwheel patchelf' \
	in a virtual environment and activate it, or install micromamba and run 'make deps wheel'" >&2; false; }
	@test -d $(WHEEL_BLAS) || { echo "make wheel needs Debian's libopenblas0-pthread; run 'make deps wheel'" >&2; false; }
	@rm -rf $(WHEEL_STAGE) $(BUILD)/wheel && mkdir -p $(BUILD)/wheel
	@OPLEARN_BUILD=$(BUILD) $(PYTHON) -m pip wheel --quiet --no-build-isolation --no-deps -w $(WHEEL_STAGE)/plain ./python
	@echo "Bundling the libraries"
	@LD_LIBRARY_PATH=$(WHEEL_BLAS) auditwheel repair -z 0 -w $(WHEEL_STAGE)/repaired $(WHEEL_STAGE)/plain/*.whl \
		2>$(WHEEL_STAGE)/auditwheel.log || { cat $(WHEEL_STAGE)/auditwheel.log >&2; false; }
	@unzip -q $(WHEEL_STAGE)/repaired/*.whl -d $(WHEEL_STAGE)/unpacked
	@$(PYTHON) python/add_licences.py $(WHEEL_STAGE)/unpacked
	@$(PYTHON) -m wheel pack -d $(BUILD)/wheel $(WHEEL_STAGE)/unpacked >/dev/null
	@rm -rf $(WHEEL_STAGE)
	@ls $(BUILD)/wheel/*.whl

test-wheel: wheel $(BUILD)/oplearn $(SHARED_LIBRARY) ## test that wheel, installed in an empty virtual environment
	@OPLEARN=$(abspath $(BUILD)/oplearn) OPLEARN_TEST_WHEEL=$$(ls $(abspath $(BUILD))/wheel/*.whl) \
		$(PYTHON) tests/run.py tests/install/test_wheel.py

.PHONY: keywords
keywords: $(LIBRARIES) ## rewrite the types and help of Python's keywords, after an option changes
	@OPLEARN_LIBRARY=$(abspath $(SHARED_LIBRARY)) $(PYTHON) -B python/write_keywords.py >$(BUILD)/keywords.py
	@cp $(BUILD)/keywords.py python/oplearn/_keywords.py
