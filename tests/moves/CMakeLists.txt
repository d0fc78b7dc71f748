# Each file of tests is a program of its own.
file(GLOB moves CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*.c ${CMAKE_CURRENT_SOURCE_DIR}/*.cpp)
foreach(source IN LISTS moves)
    cmake_path(GET source STEM move)
    amble_add_test(move_${move} SOURCES ${source} LIBRARIES amble::moves game_support)
endforeach()
