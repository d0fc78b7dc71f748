amble_add_test(sim SOURCES main.c bodies.c joints.c lifetime.c shapes.c LIBRARIES test_support)
