# The GDExtension. ./run godot build supplies the two files that it is generated from; README.md
# shows how to do so by hand.
cmake_minimum_required(VERSION 3.18)
project(heft_godot LANGUAGES C)

set(HEFT_GODOT_GENERATED "" CACHE PATH "The folder of gdextension_interface.h and layouts.c")
option(HEFT_GODOT_TESTS "Also build a library with the conformance suite in it" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

add_subdirectory(../.. heft EXCLUDE_FROM_ALL)

function(heft_godot_configure target)
    heft_configure(${target})
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE src)
    target_include_directories(${target} SYSTEM PRIVATE ${HEFT_GODOT_GENERATED})
    target_link_libraries(${target} PRIVATE heft_simple)
    if(MINGW)
        target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1)
        target_link_options(${target} PRIVATE -static)
    endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS src/*/*.c)
add_library(heft_godot_objects OBJECT ${sources} ${HEFT_GODOT_GENERATED}/layouts.c)
heft_godot_configure(heft_godot_objects)

add_library(heft_godot SHARED src/extension.c $<TARGET_OBJECTS:heft_godot_objects>)
heft_godot_configure(heft_godot)

if(HEFT_GODOT_TESTS)
    add_library(heft_godot_tests SHARED src/extension.c tests/native/conformance.c
        $<TARGET_OBJECTS:heft_godot_objects>)
    heft_godot_configure(heft_godot_tests)
    target_compile_definitions(heft_godot_tests PRIVATE HEFT_GODOT_TESTING)
    target_link_libraries(heft_godot_tests PRIVATE heft_conformance)
endif()
