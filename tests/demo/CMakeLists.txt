if(NOT TARGET amble_program)
    return()
endif()
set(scenes ${PROJECT_SOURCE_DIR}/demo/scenes)

add_library(test_demo_support STATIC support.c)
amble_set_options(test_demo_support)
target_link_libraries(test_demo_support PUBLIC demo_core test_support)
target_compile_definitions(test_demo_support PUBLIC
    "PROGRAM=\"$<TARGET_FILE:amble_program>\"" "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\""
    "HAS_MODELS=$<TARGET_EXISTS:amble_assimp>")
add_dependencies(test_demo_support amble_program)

# Beside the program, so that they find its model reader and its scenes as it does.
function(demo_add_test name)
    amble_add_test(${name} ${ARGN} test_demo_support)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

demo_add_test(program SOURCES program.c events.c format.c going.c pool.c stations.c testing.c LIBRARIES)
demo_add_test(check SOURCES check.c LIBRARIES demo_check)
demo_add_test(levels SOURCES levels.c models.c gltf.c LIBRARIES demo_level)
target_compile_definitions(test_levels PRIVATE "HAS_GLTF=$<TARGET_EXISTS:amble_gltf>"
    "HAS_HEIGHTMAPS=$<TARGET_EXISTS:amble_heightmap>" "HAS_BULLET_FILES=$<TARGET_EXISTS:amble_bullet>")
if(TARGET amble_heightmap)
    target_sources(test_levels PRIVATE heightmaps.c)
    target_link_libraries(test_levels PRIVATE PkgConfig::LIBPNG)
endif()
if(TARGET amble_bullet)
    target_sources(test_levels PRIVATE bullet_files.cpp)
endif()

foreach(mode IN ITEMS kinematic dynamic)
    add_test(NAME tour_${mode} COMMAND amble_program test --mode ${mode} ${scenes}/basics.json ${scenes}/tour.json
        ${scenes}/showreel.json)
endforeach()

# Needs clang, and -fsanitize=fuzzer-no-link,address,undefined in CMAKE_C_FLAGS and CMAKE_CXX_FLAGS.
option(AMBLE_FUZZ "Link the libFuzzer targets" OFF)
if(AMBLE_FUZZ)
    add_executable(fuzz_scene fuzz_scene.c)
    target_link_options(fuzz_scene PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz_scene OBJECT fuzz_scene.c)
endif()
amble_set_options(fuzz_scene)
target_link_libraries(fuzz_scene PRIVATE demo_core)

find_program(JSONSCHEMA jsonschema)
if(JSONSCHEMA)
    add_test(NAME scene_schema COMMAND ${JSONSCHEMA}
        -i ${scenes}/basics.json -i ${scenes}/park.json -i ${scenes}/showreel.json
        -i ${scenes}/tour.json -i ${scenes}/world.json
        -i ${CMAKE_CURRENT_SOURCE_DIR}/every_key.json ${PROJECT_SOURCE_DIR}/demo/scene.schema.json)
endif()

if(NOT TARGET amble_viewer)
    return()
endif()
pkg_check_modules(WEBP_DECODER REQUIRED IMPORTED_TARGET libwebpdemux)
demo_add_test(viewer SOURCES viewer.c figure.c pictures.c LIBRARIES demo_viewer PkgConfig::WEBP_DECODER)

find_program(XVFB_RUN xvfb-run)
find_program(XDOTOOL xdotool)
if(XVFB_RUN AND XDOTOOL)
    add_test(NAME window COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 640x480x24"
        ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:amble_program> ${CMAKE_CURRENT_BINARY_DIR}/window)
    set_tests_properties(window PROPERTIES TIMEOUT 900)
endif()
