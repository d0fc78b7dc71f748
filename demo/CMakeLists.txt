pkg_check_modules(JANSSON IMPORTED_TARGET jansson)
if(NOT JANSSON_FOUND)
    message(STATUS "jansson is not installed, so the amble program is left out")
    return()
endif()
find_package(Threads REQUIRED)
include(GNUInstallDirs)

# The program finds its own files beside itself in a build, and by these ways round once installed.
set(own_binaries ${CMAKE_INSTALL_LIBEXECDIR}/amble)
set(own_data ${CMAKE_INSTALL_DATADIR}/amble)
file(RELATIVE_PATH program_to_binaries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/amble)
file(RELATIVE_PATH viewer_to_data ${CMAKE_INSTALL_FULL_LIBEXECDIR}/amble ${CMAKE_INSTALL_FULL_DATADIR}/amble)

function(demo_set_options target)
    amble_set_options(${target})
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(${target} PUBLIC _XOPEN_SOURCE=700 _DARWIN_C_SOURCE)
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_library(demo_base STATIC
    base/fatal.c base/files.c base/memory.c base/problem.c base/suggest.c models/model.c models/omissions.c)
demo_set_options(demo_base)
set_target_properties(demo_base PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(demo_base PRIVATE
    "DEMO_OWN_FOLDERS=\".\",\"${program_to_binaries}\",\"${viewer_to_data}\"")

add_library(demo_core STATIC
    cli/arguments.c cli/guards.cpp models/gltf_extensions.c models/load.c
    run/actions.c run/build.c run/charts.c run/equip.c run/extent.c run/falls.c run/going.c run/gravity.c
    run/judge.c run/obstacles.c run/playback.c run/pool.c run/stage.c run/trace.c
    scene/bodies.c scene/characters.c scene/document.c scene/expectations.c scene/moves.c scene/names.c
    scene/node.c scene/regions.c scene/scene.c scene/scripts.c scene/settings.c scene/shapes.c scene/stations.c)
demo_set_options(demo_core)
target_compile_definitions(demo_core PRIVATE "DEMO_MODULE_SUFFIX=\"${CMAKE_SHARED_MODULE_SUFFIX}\"")
target_link_libraries(demo_core PUBLIC
    demo_base amble::moves amble::navigation amble::sim PkgConfig::JANSSON Threads::Threads ${CMAKE_DL_LIBS})

# Gets a level ready for a player, with no graphics.
add_library(demo_level STATIC
    cli/commands.c draw/geometry.c draw/hull.cpp play/level.c play/level_file.c play/markers.c play/recording.c
    play/spawn.c)
demo_set_options(demo_level)
target_link_libraries(demo_level PUBLIC demo_core)

add_library(demo_check STATIC
    check/accepted.c check/areas.c check/explore.c check/groups.c check/leaks.c check/progress.c check/replay.c
    check/report.c check/traps.c check/unreachable.c)
demo_set_options(demo_check)
target_link_libraries(demo_check PUBLIC demo_level amble::navigation)
pkg_check_modules(STB IMPORTED_TARGET GLOBAL stb)
target_compile_definitions(demo_check PUBLIC DEMO_HAS_MAPS=$<BOOL:${STB_FOUND}>)
if(STB_FOUND)
    target_sources(demo_check PRIVATE check/canvas.c check/map.c check/storeys.c)
    target_link_libraries(demo_check PUBLIC PkgConfig::STB)
else()
    message(STATUS "stb is not installed, so amble check will draw no maps")
endif()

add_executable(amble_program cli/check.c cli/main.c cli/run.c cli/test.c
    test/compare.c test/folders.c test/junit.c)
demo_set_options(amble_program)
set_target_properties(amble_program PROPERTIES OUTPUT_NAME amble)
target_compile_definitions(amble_program PRIVATE "DEMO_VIEWER=\"amble-viewer\"")
target_link_libraries(amble_program PRIVATE demo_check)
install(TARGETS amble_program COMPONENT program)

add_subdirectory(models)

foreach(scene IN ITEMS basics.json park.json showreel.json tour.json world.json)
    configure_file(scenes/${scene} ${PROJECT_BINARY_DIR}/scenes/${scene} COPYONLY)
endforeach()
install(DIRECTORY scenes DESTINATION ${own_data} COMPONENT program)
install(FILES scene.schema.json DESTINATION ${own_data} COMPONENT program)

option(AMBLE_BUILD_VIEWER "Build amble play and amble render, if the graphics packages are installed" ON)
if(AMBLE_BUILD_VIEWER)
    pkg_check_modules(GRAPHICS IMPORTED_TARGET sdl2 epoxy cglm stb imgui libwebp libwebpmux)
endif()
if(NOT AMBLE_BUILD_VIEWER OR NOT GRAPHICS_FOUND)
    message(STATUS "amble play and amble render are left out")
    return()
endif()

add_library(demo_viewer STATIC
    draw/animation.c draw/characters.c draw/framing.c draw/labels.c draw/offscreen.c draw/paths.c draw/props.c
    draw/renderer.c draw/shaders.c draw/view.c figure/figure.c figure/gait.c figure/posture.c
    overlay/backend.cpp overlay/hud.cpp overlay/panel.cpp
    play/autosave.c play/bullet_walker.cpp play/camera.c play/game.c play/input.c play/player.c play/rival.c
    play/show.c play/window.c)
demo_set_options(demo_viewer)
# cglm's types then need no more alignment than malloc gives.
target_compile_definitions(demo_viewer PUBLIC CGLM_ALL_UNALIGNED CGLM_USE_ANONYMOUS_STRUCT=1)
target_link_libraries(demo_viewer PUBLIC demo_level PkgConfig::GRAPHICS)

add_executable(amble_viewer cli/play.c cli/render.c cli/viewer.c)
demo_set_options(amble_viewer)
set_target_properties(amble_viewer PROPERTIES OUTPUT_NAME amble-viewer)
target_link_libraries(amble_viewer PRIVATE demo_viewer)
add_dependencies(amble_program amble_viewer)
install(TARGETS amble_viewer DESTINATION ${own_binaries} COMPONENT program)
