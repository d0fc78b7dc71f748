amble_add_test(property SOURCES main.c audit.c clutter.c print.c LIBRARIES test_support)
