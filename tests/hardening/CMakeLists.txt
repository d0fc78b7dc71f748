find_package(Threads REQUIRED)

amble_add_test(hardening
    SOURCES main.cpp ${PROJECT_SOURCE_DIR}/demo/run/pool.c
    LIBRARIES test_host Threads::Threads)

add_test(NAME an_hour_of_crowd COMMAND test_hardening --hour)
set_tests_properties(an_hour_of_crowd PROPERTIES LABELS long TIMEOUT 900)
