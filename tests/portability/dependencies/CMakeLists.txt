# Bullet and cmocka for a target that Debian has no binaries for. SOURCES holds their unpacked source packages.
# Amble's build then finds them with PKG_CONFIG_LIBDIR set to this build's folder.
cmake_minimum_required(VERSION 3.21)
project(amble_dependencies LANGUAGES C CXX)

function(add_package name headers flags)
    add_library(${name} STATIC ${ARGN})
    target_include_directories(${name} PRIVATE ${headers})
    target_compile_options(${name} PRIVATE -w -ffp-contract=off ${flags})
    file(CONFIGURE OUTPUT ${name}.pc CONTENT [[
Name: ${name}
Description: ${name} for ${CMAKE_SYSTEM_NAME}
Version: 0
Cflags: -I"${headers}" ${flags}
Libs: -L"${PROJECT_BINARY_DIR}" -l${name}
]])
endfunction()

file(GLOB unity_files ${SOURCES}/bullet/src/bt*All.cpp)
# Some tests make a world for soft bodies, but none has such a body.
file(GLOB soft_files ${SOURCES}/bullet/src/BulletSoftBody/*.cpp)
list(FILTER soft_files EXCLUDE REGEX "Deformable|MultiBody")
list(TRANSFORM soft_files REPLACE .+ "#include \"\\0\"\n")
list(JOIN soft_files "" soft_includes)
file(CONFIGURE OUTPUT soft.cpp CONTENT "${soft_includes}")
set_source_files_properties(${PROJECT_BINARY_DIR}/soft.cpp PROPERTIES COMPILE_OPTIONS -O0)
add_package(bullet ${SOURCES}/bullet/src "" ${unity_files} ${PROJECT_BINARY_DIR}/soft.cpp)

if(EMSCRIPTEN)
    set(cmocka_flags -D_UINTPTR_T_DEFINED) # or its header defines that type again, and differently
elseif(MINGW)
    set(cmocka_flags -D__printf__=__gnu_printf__) # or its formats are checked as Microsoft's, which lack %zu
endif()
add_package(cmocka ${SOURCES}/cmocka/include "${cmocka_flags}" ${SOURCES}/cmocka/src/cmocka.c)
target_compile_definitions(cmocka PRIVATE
    HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_SNPRINTF HAVE_VSNPRINTF)
