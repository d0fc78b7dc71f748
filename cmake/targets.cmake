# What every target of this project has in common.

# Sets `variable` to the files named in `folder`/sources.txt, and reconfigures when that list changes.
function(amble_read_sources variable folder)
    set(list_file ${PROJECT_SOURCE_DIR}/${folder}/sources.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
    file(STRINGS ${list_file} sources REGEX "^[^#]")
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/${folder}/)
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(amble_set_options target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE $<$<CONFIG:Debug>:AMBLE_ASSERTS>)
    # Without contraction, results do not depend on whether the processor has a fused multiply-add.
    if(MSVC)
        # Microsoft's compiler has not contracted by default since Visual Studio 2022.
        target_compile_options(${target} PRIVATE
            "$<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off;/W4>" $<$<BOOL:${AMBLE_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno -fno-trapping-math
            $<$<COMPILE_LANGUAGE:CXX>:-Wno-shadow> $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
    endif()
    if(MINGW)
        # Unoptimised code calls MinGW's sqrt, which rounds twice, in the x87 unit.
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-Og>)
    endif()
endfunction()

# What a library's users get from it, and what a shared one exports.
function(amble_set_interface target alias base)
    add_library(amble::${alias} ALIAS ${target})
    set_property(DIRECTORY APPEND PROPERTY amble_libraries ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${alias} LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(${target} PUBLIC ${base} amble::bullet $<$<BOOL:${UNIX}>:m>)

    # Hidden visibility alone would still export the standard library's templates.
    get_target_property(type ${target} TYPE)
    if(type STREQUAL SHARED_LIBRARY AND APPLE)
        target_link_options(${target} PRIVATE LINKER:-exported_symbol,_amble_*)
    elseif(type STREQUAL SHARED_LIBRARY AND UNIX)
        target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    endif()
endfunction()

# amble_add_library(TARGET ALIAS name SOURCES files... [BASE library]) makes amble::name, which follows
# BUILD_SHARED_LIBS. With AMBLE_ALSO_SHARED it links the same object files into amble::name_shared too.
function(amble_add_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "ALIAS;BASE" SOURCES)
    add_library(${target} ${arg_SOURCES})
    amble_set_options(${target})
    # A unity build inlines more than link-time optimisation does, and leaves objects that any linker reads.
    set_target_properties(${target} PROPERTIES
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL AMBLE_EXPORTS
        UNITY_BUILD ${AMBLE_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    amble_set_interface(${target} ${arg_ALIAS} "${arg_BASE}")

    get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    if(AMBLE_ALSO_SHARED AND can_share AND NOT BUILD_SHARED_LIBS AND NOT WIN32)
        add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
        set_target_properties(${target}_shared PROPERTIES OUTPUT_NAME ${target})
        list(TRANSFORM arg_BASE APPEND _shared)
        amble_set_interface(${target}_shared ${arg_ALIAS}_shared "${arg_BASE}")
    endif()
endfunction()
