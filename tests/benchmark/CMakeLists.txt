find_package(Threads REQUIRED)

add_executable(benchmark
    main.c runner.c outdoors.c storeys.c amble_crowd.cpp bullet_crowds.cpp bullet_level.cpp going_crowd.cpp uses.cpp
    ${PROJECT_SOURCE_DIR}/demo/run/pool.c)
amble_set_options(benchmark)
target_compile_definitions(benchmark PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(benchmark PRIVATE amble::navigation Threads::Threads)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
    # The package picks these definitions by our build type, but they must match the one that it was built with.
    get_target_property(jolt_builds Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(jolt_builds STREQUAL DISTRIBUTION)
        get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
        list(FILTER definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED")
        set_property(TARGET Jolt::Jolt PROPERTY INTERFACE_COMPILE_DEFINITIONS ${definitions} NDEBUG)
    endif()
    # A target of its own keeps Jolt's processor flags from the other files.
    add_library(benchmark_jolt STATIC jolt_crowd.cpp)
    amble_set_options(benchmark_jolt)
    target_include_directories(benchmark_jolt PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(benchmark_jolt PRIVATE Jolt::Jolt)
    target_compile_definitions(benchmark PRIVATE BENCHMARK_JOLT)
    target_link_libraries(benchmark PRIVATE benchmark_jolt)
endif()

# Checks that every crowd walks. No test looks at the times.
add_test(NAME benchmark_levels COMMAND benchmark kinematic --walkers 16 --seconds 1)
add_test(NAME benchmark_races COMMAND benchmark boxes --walkers 16 --seconds 1)
add_test(NAME benchmark_uses COMMAND benchmark uses --walkers 16 --seconds 1)
