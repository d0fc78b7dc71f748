amble_add_test(shapes SOURCES main.c changing.c company.c pitching.c walking.c LIBRARIES game_support)
