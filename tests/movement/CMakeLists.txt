amble_add_test(movement
    SOURCES main.c collision.c filters.c ground.c input.c ramps.c rates.c steps.c switching.c solver.cpp
    LIBRARIES test_host)
