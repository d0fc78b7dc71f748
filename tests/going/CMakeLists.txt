amble_add_test(going SOURCES main.c alone.c brinks.c calls.c crowds.c outing.c LIBRARIES test_support amble::navigation)
