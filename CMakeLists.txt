cmake_minimum_required(VERSION 3.21)

file(STRINGS include/amble/base.h version_lines REGEX "^#define AMBLE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(amble VERSION ${version} DESCRIPTION "A character controller for Bullet Physics" LANGUAGES C CXX)

option(AMBLE_BUILD_PROGRAM "Build the amble program" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_BUILD_TESTS "Build the tests, if cmocka is installed" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_WERROR "Treat compiler warnings as errors" OFF)
set(AMBLE_BULLET_PACKAGE bullet CACHE STRING "Bullet's pkg-config name: bullet or bullet-float64")

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(cmake/targets.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET ${AMBLE_BULLET_PACKAGE})

amble_read_sources(controller_sources controller)
amble_read_sources(shim_sources bullet_shim)
amble_add_library(amble ${controller_sources} ${shim_sources})
target_link_libraries(amble PUBLIC PkgConfig::BULLET)
if(UNIX)
    target_link_libraries(amble PUBLIC m)
endif()
add_library(amble::amble ALIAS amble)

amble_read_sources(sim_sources bullet_shim/sim)
amble_add_library(amble_sim ${sim_sources})
target_link_libraries(amble_sim PUBLIC amble)
add_library(amble::sim ALIAS amble_sim)

if(AMBLE_BUILD_PROGRAM)
    add_subdirectory(demo)
endif()

if(AMBLE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
