# The library hides these functions, so the test compiles them itself.
file(GLOB geometry CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/controller/geometry/*.c)
amble_add_test(geometry
    SOURCES main.c reference.c distances.c planes.c providers.c rays.c ${geometry}
    LIBRARIES test_support)
