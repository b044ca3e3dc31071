OPTIONAL_INCLUDES := $(call package_includes,zlib)
OPTIONAL_LDLIBS := $(call package_libraries,zlib)
