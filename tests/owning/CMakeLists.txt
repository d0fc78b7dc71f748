find_package(Threads REQUIRED)
amble_add_test(owning
    SOURCES main.c casts.c headroom.c modes.c plane.c simulation.c surfaces.c velocity.c
    LIBRARIES game_support Threads::Threads)
