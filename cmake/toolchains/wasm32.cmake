# WebAssembly, with Debian's emscripten. Programs run under Node, and see the machine's files.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)

# This Emscripten's asynchronous loader gives a path to fetch(), which Node refuses since version 18.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sWASM_ASYNC_COMPILATION=0 -sALLOW_MEMORY_GROWTH -sNODERAWFS -sEXIT_RUNTIME")
# Later versions give only 64 KB unless asked, and a tick can take nearly all of that.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -sTOTAL_STACK=5MB")

# Bullet and an installed Amble lie outside Emscripten's own folder.
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY BOTH)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
