add_library(game_support STATIC arena.c last_pose.cpp rig.c)
amble_set_options(game_support)
target_link_libraries(game_support PUBLIC test_support)

amble_add_test(game
    SOURCES main.c blobs.c driving.c events.c feel.c hosting.c jumping.c ledges.c media.c queries.c
        old_blobs.c rollback.c transitions.c view.c
    LIBRARIES amble::moves game_support)
amble_add_test(game_transfer SOURCES transfer.cpp LIBRARIES test_host)

add_executable(replay replay.c)
amble_set_options(replay)
target_link_libraries(replay PRIVATE game_support)
add_test(NAME game_record COMMAND replay record record.bin)
add_test(NAME game_replay_in_new_process COMMAND replay check record.bin)
set_tests_properties(game_record PROPERTIES FIXTURES_SETUP game_record)
set_tests_properties(game_replay_in_new_process PROPERTIES FIXTURES_REQUIRED game_record)

if(TARGET amble_program)
    foreach(mode kinematic dynamic)
        foreach(scene scene_keys move_keys)
            add_test(NAME game_${scene}_${mode}
                COMMAND amble_program test --mode ${mode} ${CMAKE_CURRENT_SOURCE_DIR}/${scene}.json)
        endforeach()
    endforeach()
endif()

# AMBLE_FUZZ needs clang, and -fsanitize=fuzzer-no-link,address,undefined in the C and C++ flags.
if(AMBLE_FUZZ)
    add_executable(fuzz_restore fuzz_restore.c)
    target_link_options(fuzz_restore PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz_restore OBJECT fuzz_restore.c)
endif()
amble_set_options(fuzz_restore)
target_link_libraries(fuzz_restore PRIVATE game_support)
