REF_OBJECTS := $(call objects_of,$(call sources_in,ref))
$(call built_from,ref/): INCLUDES = -Iref -Ispec -Iproofs
