# Makes the target amble::bullet, or sets amble_bullet_problem. Amble's build and its installed package both
# use this. Bullet comes from AMBLE_BULLET_TARGETS, else from pkg-config, else from find_package(Bullet).

function(amble_find_bullet)
    set(links ${AMBLE_BULLET_TARGETS})
    if(NOT links)
        find_package(PkgConfig QUIET)
        if(PKG_CONFIG_FOUND)
            # The host may have variables of its own that start with BULLET_.
            pkg_check_modules(AMBLE_PC_BULLET QUIET IMPORTED_TARGET ${AMBLE_BULLET_PACKAGE})
        endif()
        if(AMBLE_PC_BULLET_FOUND)
            set(links PkgConfig::AMBLE_PC_BULLET)
        elseif(AMBLE_BULLET_PACKAGE STREQUAL "bullet")
            find_package(Bullet MODULE QUIET)
            if(BULLET_FOUND)
                set(links ${BULLET_LIBRARIES})
                set(includes ${BULLET_INCLUDE_DIRS})
            endif()
        endif()
    endif()
    if(NOT links)
        string(CONCAT problem "Amble cannot find Bullet (pkg-config name: ${AMBLE_BULLET_PACKAGE}). Install it "
            "(Debian: libbullet-dev), add its prefix to CMAKE_PREFIX_PATH, or name your own targets for it in "
            "AMBLE_BULLET_TARGETS.")
        set(amble_bullet_problem "${problem}" PARENT_SCOPE)
        return()
    endif()
    add_library(amble::bullet INTERFACE IMPORTED)
    target_link_libraries(amble::bullet INTERFACE ${links})
    target_include_directories(amble::bullet INTERFACE ${includes})
endfunction()

unset(amble_bullet_problem)
if(NOT TARGET amble::bullet)
    amble_find_bullet()
endif()
