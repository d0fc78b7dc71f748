amble_add_test(moving_world
    SOURCES main.c bases.c bodies.c honest_contact.c momentum.c characters.c gravity.c platforms.c resting.c surfaces.c
        accel.cpp broadphase.cpp changes.cpp hosted_platforms.cpp large_crowds.cpp odd_hosts.cpp shapes.cpp
    LIBRARIES test_host)
