amble_add_test(survey SOURCES hosting.c main.c reach.c routes.c site.c steering.c LIBRARIES amble::navigation game_support)
