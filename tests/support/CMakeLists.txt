# Shared by the suites: name test_support (C) or test_host (C++) under LIBRARIES.
add_library(test_support STATIC checks.c fixture.c)
amble_set_options(test_support)
if(AMBLE_TEST_CAPSULE_ONLY) # for slow builds: the suites that would run with each shape run with one
    set_source_files_properties(checks.c PROPERTIES COMPILE_DEFINITIONS CAPSULE_ONLY)
endif()
target_link_libraries(test_support PUBLIC amble::sim PkgConfig::CMOCKA)

add_library(test_host STATIC host.cpp)
amble_set_options(test_host)
target_link_libraries(test_host PUBLIC test_support)
