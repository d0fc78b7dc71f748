cmake_minimum_required(VERSION 3.21)

file(STRINGS include/amble/base.h version_lines REGEX "^#define AMBLE_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts . version)
project(amble VERSION ${version} DESCRIPTION "A character controller for Bullet Physics" LANGUAGES C CXX)

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

option(AMBLE_BUILD_PROGRAM "Build the amble program" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_BUILD_TESTS "Build the tests, if cmocka is installed" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_ALSO_SHARED "Build shared libraries beside the static ones, except on Windows and WebAssembly" ${PROJECT_IS_TOP_LEVEL})
option(AMBLE_UNITY_BUILD "Compile each library's files as one, so that calls between them are inlined" ON)
option(AMBLE_WERROR "Treat compiler warnings as errors" OFF)
set(AMBLE_BULLET_PACKAGE bullet CACHE STRING "Bullet's pkg-config name: bullet or bullet-float64")
set(AMBLE_BULLET_TARGETS "" CACHE STRING "The host's own targets for Bullet, in place of an installed one")

include(cmake/targets.cmake)
include(cmake/amble-bullet.cmake)
if(amble_bullet_problem)
    message(FATAL_ERROR "${amble_bullet_problem}")
endif()

amble_read_sources(controller_sources controller)
amble_read_sources(shim_sources bullet_shim)
amble_add_library(amble ALIAS amble SOURCES ${controller_sources} ${shim_sources})
# Only these need BulletDynamics. As objects of their own, they stay out of a host that does not link it.
set_source_files_properties(bullet_shim/dynamics.cpp bullet_shim/multibody_joints.cpp bullet_shim/rigid_body.cpp
    bullet_shim/compat/drop_in.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A tick is hundreds of small functions, and GCC's default limits stop it inlining them part of the way through.
target_compile_options(amble PRIVATE $<$<AND:$<COMPILE_LANG_AND_ID:C,GNU>,$<CONFIG:Release>>:
    -finline-limit=2000 --param=inline-unit-growth=200 --param=large-function-growth=1000>)

amble_read_sources(sim_sources bullet_shim/sim)
amble_add_library(amble_sim ALIAS sim SOURCES ${sim_sources} BASE amble)

amble_read_sources(move_sources addons/moves)
amble_add_library(amble_moves ALIAS moves SOURCES ${move_sources} BASE amble)
# Each move is a file that a user may copy, so each must compile alone.
set_target_properties(amble_moves PROPERTIES UNITY_BUILD OFF)

amble_read_sources(navigation_sources addons/navigation)
amble_add_library(amble_navigation ALIAS navigation SOURCES ${navigation_sources} BASE amble)
set_target_properties(amble_navigation PROPERTIES UNITY_BUILD OFF)

if(NOT PROJECT_IS_TOP_LEVEL AND NOT AMBLE_INSTALL)
    set_target_properties(amble_sim amble_moves amble_navigation PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(AMBLE_INSTALL)
    include(cmake/install.cmake)
endif()

if(AMBLE_BUILD_PROGRAM OR AMBLE_BUILD_TESTS)
    find_package(PkgConfig REQUIRED)
endif()

if(AMBLE_BUILD_PROGRAM)
    add_subdirectory(demo)
endif()

if(AMBLE_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(AMBLE_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(cmake/packages.cmake)
endif()
