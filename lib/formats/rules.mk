# These are used when installed; `make WITH_HDF5=no WITH_LZF=no WITH_MATIO=no WITH_NETCDF=no` leaves them out.
found = $(if $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo yes),yes,no)
WITH_HDF5 ?= $(call found,hdf5)
WITH_LZF ?= $(call found,liblzf)
WITH_MATIO ?= $(call found,matio)
WITH_NETCDF ?= $(call found,netcdf)
HDF5_PACKAGE := $(if $(filter yes,$(WITH_HDF5)),hdf5)
LZF_PACKAGE := $(if $(filter yes,$(WITH_LZF)),$(if $(HDF5_PACKAGE),liblzf))
MATIO_PACKAGE := $(if $(filter yes,$(WITH_MATIO)),matio)
NETCDF_PACKAGE := $(if $(filter yes,$(WITH_NETCDF)),$(if $(HDF5_PACKAGE),netcdf))

# libnetcdf is not linked, but loaded by the name that linking would record.
NETCDF_SONAME = $(shell objdump -p "$$($(PKG_CONFIG) --variable=libdir netcdf)/libnetcdf.so" | sed -n 's/^ *SONAME *//p')
NETCDF_FLAGS := $(if $(NETCDF_PACKAGE),$(call package_includes,netcdf) -DOPLEARN_WITH_NETCDF \
	-DOPLEARN_NETCDF_DLOPEN_NAME='"$(NETCDF_SONAME)"' -DOPLEARN_NETCDF_DLOPEN_FLAGS=0)

FORMAT_PACKAGES := zlib $(HDF5_PACKAGE) $(LZF_PACKAGE) $(MATIO_PACKAGE)
OPTIONAL_INCLUDES := $(call package_includes,$(FORMAT_PACKAGES)) \
	$(if $(HDF5_PACKAGE),-DOPLEARN_WITH_HDF5) $(if $(LZF_PACKAGE),-DOPLEARN_WITH_LZF) \
	$(if $(MATIO_PACKAGE),-DOPLEARN_WITH_MATIO) $(NETCDF_FLAGS)
OPTIONAL_LDLIBS := $(call package_libraries,$(FORMAT_PACKAGES)) $(if $(NETCDF_PACKAGE),-ldl)

# The objects that depend on the choice are built again when it changes.
FORMAT_CHOICE := $(BUILD)/formats/with-$(HDF5_PACKAGE)-$(LZF_PACKAGE)-$(MATIO_PACKAGE)-$(NETCDF_PACKAGE)
$(call objects_of,$(wildcard lib/formats/hdf5/*.c lib/formats/matlab/*.c lib/formats/netcdf/*.c)): $(FORMAT_CHOICE)
$(FORMAT_CHOICE):
	@rm -rf $(@D) && mkdir -p $(@D) && touch $@
