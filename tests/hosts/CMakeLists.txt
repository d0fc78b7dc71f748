find_package(Threads REQUIRED)
amble_add_test(hosts SOURCES main.cpp LIBRARIES test_host Threads::Threads)

# This one names its libraries itself, as Amble's target would bring BulletDynamics along.
pkg_check_modules(BARE QUIET ${AMBLE_BULLET_PACKAGE})
if(AMBLE_BULLET_TARGETS OR NOT BARE_FOUND)
    message(STATUS "Bullet was not found through pkg-config, so the test without BulletDynamics is left out")
    return()
endif()
set(collision_libraries ${BARE_LINK_LIBRARIES})
list(FILTER collision_libraries INCLUDE REGEX "BulletCollision|LinearMath")
add_executable(test_own_stepping own_stepping.cpp ../support/checks.c)
amble_set_options(test_own_stepping)
target_compile_options(test_own_stepping PRIVATE ${BARE_CFLAGS_OTHER})
target_include_directories(test_own_stepping PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(test_own_stepping SYSTEM PRIVATE ${BARE_INCLUDE_DIRS})
target_link_libraries(test_own_stepping PRIVATE
    $<TARGET_LINKER_FILE:amble> ${collision_libraries} PkgConfig::CMOCKA Threads::Threads)
add_test(NAME own_stepping COMMAND test_own_stepping)
