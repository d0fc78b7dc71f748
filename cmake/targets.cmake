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
    if(NOT MSVC)
        # Without contraction, results do not depend on whether the processor has a fused multiply-add.
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno -fno-trapping-math
            $<$<COMPILE_LANGUAGE:CXX>:-Wno-shadow> $<$<BOOL:${AMBLE_WERROR}>:-Werror>)
    endif()
endfunction()

function(amble_add_library target)
    add_library(${target} ${ARGN})
    amble_set_options(${target})
    set_target_properties(${target} PROPERTIES
        C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL AMBLE_EXPORTS)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endfunction()
