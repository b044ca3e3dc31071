.PHONY: test-programs
test-programs: $(REF_OBJECTS)
