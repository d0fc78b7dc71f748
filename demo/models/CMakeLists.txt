# The readers of level files. Each is a module that the program opens on first use.
function(demo_add_reader name library)
    cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
    foreach(needed IN LISTS arg_LIBRARIES)
        if(NOT TARGET ${needed} AND NOT EXISTS ${needed})
            message(STATUS "The amble program will lack its reader for ${library}, which is not installed")
            return()
        endif()
    endforeach()
    add_library(amble_${name} MODULE ${arg_SOURCES})
    demo_set_options(amble_${name})
    set_target_properties(amble_${name} PROPERTIES PREFIX "" OUTPUT_NAME amble-${name})
    target_link_libraries(amble_${name} PRIVATE demo_base PkgConfig::JANSSON ${arg_LIBRARIES})
    add_dependencies(amble_program amble_${name})
    install(TARGETS amble_${name} DESTINATION ${own_binaries} COMPONENT program)
endfunction()

pkg_check_modules(ASSIMP IMPORTED_TARGET assimp)
demo_add_reader(assimp Assimp SOURCES assimp.c assimp_files.c LIBRARIES PkgConfig::ASSIMP)

pkg_check_modules(TINYGLTF IMPORTED_TARGET tinygltf)
demo_add_reader(gltf TinyGLTF SOURCES gltf.cpp LIBRARIES PkgConfig::TINYGLTF)

pkg_check_modules(LIBPNG IMPORTED_TARGET GLOBAL libpng)
demo_add_reader(heightmap libpng SOURCES heightmap.c LIBRARIES PkgConfig::LIBPNG)

# The extras have no pkg-config file. They must be those of the Bullet in use, and of its precision.
string(REGEX MATCH "-float64$" precision ${AMBLE_BULLET_PACKAGE})
foreach(extra IN ITEMS WorldImporter FileLoader)
    find_library(AMBLE_BULLET_${extra}${precision} Bullet${extra}${precision}
        PATHS ${AMBLE_PC_BULLET_LIBDIR} ${AMBLE_PC_BULLET_LIBRARY_DIRS} NO_DEFAULT_PATH)
    mark_as_advanced(AMBLE_BULLET_${extra}${precision})
    list(APPEND extras ${AMBLE_BULLET_${extra}${precision}})
endforeach()
demo_add_reader(bullet "Bullet's extras" SOURCES bullet.cpp bullet_shapes.cpp LIBRARIES ${extras} amble::bullet)
