# A shared library hides these functions, so then the test compiles them itself.
get_target_property(library_type amble TYPE)
if(library_type STREQUAL SHARED_LIBRARY)
    file(GLOB geometry CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/controller/geometry/*.c)
endif()
amble_add_test(geometry
    SOURCES main.c reference.c convex.c distances.c forms.c kernels.c planes.c providers.c rays.c ${geometry}
    LIBRARIES test_support)
