# A project of its own: copy this folder anywhere. Each program checks its result, and runs under ctest.
cmake_minimum_required(VERSION 3.21)
project(amble_examples LANGUAGES C CXX)

set(AMBLE_GIT_URL "" CACHE STRING "Fetch Amble from this repository, rather than use an installed one")
set(AMBLE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
if(AMBLE_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(amble GIT_REPOSITORY ${AMBLE_GIT_URL} GIT_TAG ${AMBLE_GIT_TAG})
    FetchContent_MakeAvailable(amble)
elseif(NOT TARGET amble::amble)
    find_package(amble 0.1 REQUIRED)
endif()

enable_testing()

function(add_example source library)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_compile_features(${name} PRIVATE c_std_11 cxx_std_11)
    target_link_libraries(${name} PRIVATE ${library})
    add_test(NAME example_${name} COMMAND ${name})
endfunction()

add_example(pure_c.c amble::sim)
add_example(rollback.c amble::sim)
add_example(existing_world.cpp amble::amble)
add_example(own_body.cpp amble::amble)
add_example(migration.cpp amble::amble)
