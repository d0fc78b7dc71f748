amble_add_test(going SOURCES main.c alone.c calls.c outing.c LIBRARIES test_support amble::navigation)

amble_add_test(going_at_length SOURCES at_length.c brinks.c crowds.c outing.c LIBRARIES test_support amble::navigation)
set_tests_properties(going_at_length PROPERTIES LABELS long)
