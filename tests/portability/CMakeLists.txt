amble_add_test(maths SOURCES maths.c LIBRARIES test_support)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS)
    get_directory_property(libraries DIRECTORY ${PROJECT_SOURCE_DIR} amble_libraries)
    list(FILTER libraries EXCLUDE REGEX _shared$)
    list(TRANSFORM libraries REPLACE .+ $<TARGET_FILE:\\0>)
    add_test(NAME imports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-imports ${CMAKE_OBJDUMP} ${libraries})
endif()
