# These tests install the kit, so all of it must be built before they and their neighbours start.
test-needs-kit: $(MAN_PAGES)
