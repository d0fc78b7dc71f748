find_package(Threads REQUIRED)

# The hardening tests run these crowds too.
add_library(benchmark_crowds STATIC
    amble_crowd.cpp bullet_crowds.cpp bullet_level.cpp outdoors.c runner.c storeys.c
    ${PROJECT_SOURCE_DIR}/demo/run/pool.c)
amble_set_options(benchmark_crowds)
target_compile_definitions(benchmark_crowds PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(benchmark_crowds PUBLIC amble::amble Threads::Threads)

add_executable(benchmark main.c)
amble_set_options(benchmark)
target_link_libraries(benchmark PRIVATE benchmark_crowds)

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
add_test(NAME benchmark_walks COMMAND benchmark --walkers 36 --seconds 1)
