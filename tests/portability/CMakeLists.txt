amble_add_test(maths SOURCES maths.c LIBRARIES test_support)
set(float_maths ${PROJECT_SOURCE_DIR}/addons/lockstep/float_maths.c)
amble_add_test(float_maths SOURCES float_maths.c ${float_maths} LIBRARIES test_support)

get_directory_property(libraries DIRECTORY ${PROJECT_SOURCE_DIR} amble_libraries)
add_custom_target(every_library DEPENDS ${libraries})

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS)
    list(FILTER libraries EXCLUDE REGEX _shared$)
    list(TRANSFORM libraries REPLACE .+ $<TARGET_FILE:\\0>)
    add_test(NAME imports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-imports ${CMAKE_OBJDUMP} ${libraries})
endif()

# It compares its layouts with the ABI's record, which is of 64-bit Linux.
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND TARGET record_abi)
    get_directory_property(shared DIRECTORY ${PROJECT_SOURCE_DIR} amble_libraries)
    list(FILTER shared INCLUDE REGEX _shared$)
    list(TRANSFORM shared REPLACE .+ $<TARGET_FILE:\\0>)
    add_test(NAME binding COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_binding.py ${shared})
endif()

# These write records, which .ci/targets compares between platforms.
add_library(lockstep_scenes STATIC bullet_shape.cpp digest.c drop_ins.cpp scenes.c)
amble_set_options(lockstep_scenes)
target_link_libraries(lockstep_scenes PUBLIC amble::moves amble::navigation game_support)
add_executable(lockstep lockstep.c)
add_executable(lockstep_loose lockstep.c ${float_maths})
target_compile_definitions(lockstep_loose PRIVATE EXACT_BULLET)
foreach(program lockstep lockstep_loose)
    amble_set_options(${program})
    target_link_libraries(${program} PRIVATE lockstep_scenes)
endforeach()

# Each move's mode has its header's name. The grapple needs Bullet's solver.
file(GLOB moves CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/amble/moves/*.h)
list(TRANSFORM moves REPLACE ".*/(.*)\\.h$" \\1)
list(REMOVE_ITEM moves grapple)
add_test(NAME lockstep_writes
    COMMAND lockstep record driven.txt walking falling swimming climbing flying no_clip ${moves})
add_test(NAME lockstep_loose_writes COMMAND lockstep_loose record loose.txt grapple)
set(AMBLE_LOCKSTEP_RECORD driven.txt CACHE STRING "The record that a test resumes from, such as another platform's")
add_test(NAME lockstep_resumes COMMAND lockstep resume ${AMBLE_LOCKSTEP_RECORD})
set_tests_properties(lockstep_writes PROPERTIES FIXTURES_SETUP lockstep_record)
set_tests_properties(lockstep_resumes PROPERTIES FIXTURES_REQUIRED lockstep_record)
