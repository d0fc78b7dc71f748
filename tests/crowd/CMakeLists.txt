amble_add_test(crowd SOURCES main.c doors.c frames.c heads.c shoving.c throng.c touches.c LIBRARIES test_support)
