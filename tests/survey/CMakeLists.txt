amble_add_test(survey SOURCES main.c reach.c routes.c site.c LIBRARIES amble::navigation game_support)
