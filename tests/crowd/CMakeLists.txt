amble_add_test(crowd
    SOURCES main.c beams.c doors.c frames.c heads.c melee.c pushing.c shoving.c standing.c throng.c touches.c
    LIBRARIES test_support)
