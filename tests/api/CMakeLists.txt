find_package(Threads REQUIRED)
amble_add_test(api
    SOURCES main.c bad_input.c crowds.c drawing.c events.c memory.c playground.c settings.c hosting.cpp
    LIBRARIES test_host Threads::Threads)
