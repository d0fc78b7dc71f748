# The record is of 64-bit Linux.
if(TARGET amble_shared AND CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_CROSSCOMPILING)
    set(check ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} NM=${CMAKE_NM} ${CMAKE_CURRENT_SOURCE_DIR}/check)
    set(libraries $<TARGET_SONAME_FILE:amble_shared> $<TARGET_SONAME_FILE:amble_sim_shared>
        $<TARGET_SONAME_FILE:amble_moves_shared> $<TARGET_SONAME_FILE:amble_navigation_shared>)
    add_test(NAME abi COMMAND ${check} ${libraries})
    add_custom_target(record_abi COMMAND ${check} --record ${libraries}
        DEPENDS amble_shared amble_sim_shared amble_moves_shared amble_navigation_shared)
endif()
