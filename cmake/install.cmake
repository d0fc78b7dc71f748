# The libraries, their headers, and the files by which CMake and pkg-config find them. The installed tree can
# be moved: every path in it is relative.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_directory_property(libraries amble_libraries)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/amble)

# What a static library needs when the C compiler links it.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc|c)\\+\\+$")
if(cxx_runtime AND NOT BUILD_SHARED_LIBS)
    target_link_libraries(amble INTERFACE $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${cxx_runtime}>>)
endif()

if(APPLE)
    set(origin @loader_path)
else()
    set(origin $ORIGIN)
endif()
set_property(TARGET ${libraries} APPEND PROPERTY INSTALL_RPATH ${origin})
if(BUILD_SHARED_LIBS)
    foreach(folder IN ITEMS ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/amble)
        file(RELATIVE_PATH to_libraries ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        list(APPEND CMAKE_INSTALL_RPATH ${origin}/${to_libraries})
    endforeach()
endif()

install(TARGETS ${libraries} EXPORT amble-targets
    RUNTIME COMPONENT runtime
    LIBRARY COMPONENT runtime NAMELINK_COMPONENT development
    ARCHIVE COMPONENT development
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT runtime)
install(DIRECTORY include/amble TYPE INCLUDE COMPONENT development)

install(EXPORT amble-targets NAMESPACE amble:: DESTINATION ${package_folder} COMPONENT development)
configure_file(cmake/amble-config.cmake.in package/amble-config.cmake @ONLY)
write_basic_package_version_file(package/amble-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
    cmake/amble-bullet.cmake
    ${PROJECT_BINARY_DIR}/package/amble-config.cmake
    ${PROJECT_BINARY_DIR}/package/amble-config-version.cmake
    DESTINATION ${package_folder} COMPONENT development)

function(amble_install_pkg_config pc_name pc_library pc_requires pc_description)
    file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    set(static_needs ${cxx_runtime} m)
    list(TRANSFORM static_needs PREPEND -l)
    if(BUILD_SHARED_LIBS OR TARGET amble_shared)
        list(JOIN static_needs " " pc_private_libs)
    else()
        list(JOIN static_needs " " pc_libs)
    endif()
    configure_file(cmake/library.pc.in package/${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${pc_name}.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endfunction()

amble_install_pkg_config(amble amble "${AMBLE_BULLET_PACKAGE}" "${PROJECT_DESCRIPTION}")
amble_install_pkg_config(amble-sim amble_sim amble "Builds and steps a Bullet world from C, for Amble")
amble_install_pkg_config(amble-moves amble_moves amble "Optional moves for Amble characters")
amble_install_pkg_config(amble-navigation amble_navigation amble "Surveys and routes for Amble characters")
