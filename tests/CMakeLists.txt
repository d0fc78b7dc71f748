pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
    message(STATUS "cmocka is not installed, so the tests are left out")
    return()
endif()

if(WIN32)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}) # a program finds the DLLs that are beside it
endif()

# amble_add_test(NAME SOURCES files... [LIBRARIES targets...]) builds the cmocka program test_NAME, linked to
# amble::sim, and runs it under ctest as NAME.
function(amble_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(test_${name} ${arg_SOURCES})
    amble_set_options(test_${name})
    if(NOT MSVC) # the library does the work, so optimizing a test further only slows its build
        target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
    endif()
    target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} amble::sim PkgConfig::CMOCKA)
    add_test(NAME ${name} COMMAND test_${name})
    if(NOT CMAKE_CROSSCOMPILING) # an emulator may be 20 times slower
        set_tests_properties(${name} PROPERTIES TIMEOUT 900)
    endif()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/demo/examples examples)
