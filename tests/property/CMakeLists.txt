amble_add_test(property
    SOURCES main.c audit.c clutter.c footing.c gaps.c nearby.c play.c print.c progress.c shapes.c solidity.c speed.c
            twins.c walkers.c
    LIBRARIES test_support)
