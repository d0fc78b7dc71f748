# clang as MSVC. Microsoft's headers are not free, so Wine's stand in for C and libc++'s for C++. Nothing links.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER /usr/lib/llvm-14/bin/clang-cl)
set(CMAKE_CXX_COMPILER ${CMAKE_C_COMPILER})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

set(wine /usr/include/wine/wine)
set(CMAKE_C_FLAGS_INIT "-imsvc ${wine}/msvcrt -imsvc ${wine}/windows")
string(CONCAT CMAKE_CXX_FLAGS_INIT "-imsvc /usr/include/c++/v1 ${CMAKE_C_FLAGS_INIT}"
    " -D_LIBCPP_NO_VCRUNTIME -D_LIBCPP_HAS_NO_THREADS \"/FI${CMAKE_CURRENT_LIST_DIR}/gaps.hpp\"")
