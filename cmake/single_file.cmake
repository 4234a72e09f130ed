# Writes the library as heft.c and heft.h, and the simple world as heft_simple.c and heft_simple.h:
#     cmake -DOUTPUT=FOLDER -P cmake/single_file.cmake
cmake_minimum_required(VERSION 3.18)
if(NOT OUTPUT)
    message(FATAL_ERROR "Name the folder to write to: cmake -DOUTPUT=FOLDER -P cmake/single_file.cmake")
endif()
get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)
set(include_folders ${root}/include ${root}/src ${root}/adapters
    ${root}/adapters/narrow/include ${root}/adapters/simple/include)

# Sets `variable` to a file with the project's headers written into it, or to nothing if the file
# has been written before.
function(expand path variable)
    get_property(written GLOBAL PROPERTY written)
    set(${variable} "" PARENT_SCOPE)
    if(path IN_LIST written)
        return()
    endif()
    set_property(GLOBAL APPEND PROPERTY written ${path})
    file(READ ${path} text)
    get_filename_component(own_folder ${path} DIRECTORY)
    string(REGEX MATCHALL "#include (\"[^\"]+\"|<heft/[^>]+>)" directives "${text}")
    set(headers "")
    foreach(directive IN LISTS directives)
        string(REGEX REPLACE "#include .(.*).$" "\\1" name ${directive})
        find_file(header ${name} PATHS ${own_folder} ${include_folders} NO_DEFAULT_PATH REQUIRED)
        set(found ${header})
        unset(header CACHE)
        expand(${found} inner)
        string(APPEND headers "${inner}")
        string(REPLACE "${directive}\n" "" text "${text}")
    endforeach()
    file(RELATIVE_PATH name ${root} ${path})
    set(${variable} "${headers}\n// ---- ${name}\n\n${text}" PARENT_SCOPE)
endfunction()

function(write name opening)
    set(whole "// Generated from Heft's sources. Do not edit.\n/*\n${licence}*/\n${opening}")
    foreach(pattern IN LISTS ARGN)
        file(GLOB paths ${root}/${pattern})
        foreach(path IN LISTS paths)
            expand(${path} text)
            string(APPEND whole "${text}")
        endforeach()
    endforeach()
    file(WRITE ${OUTPUT}/${name} "${whole}")
endfunction()

file(READ ${root}/LICENSE licence)
file(READ ${root}/cmake/same_bits.h opening)
string(APPEND opening [[

#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function" // inline ones, once in headers
#endif
#ifndef HEFT_EXPORTING
#define HEFT_EXPORTING
#endif

]])

write(heft.h "" include/heft/*.h)
write(heft.c "${opening}#define HEFT_EXPORTING_INLINE\n#include \"heft.h\"\n" src/*/*.c)
write(heft_simple.h "#include \"heft.h\"\n" adapters/narrow/include/heft/*.h
      adapters/simple/include/heft/*.h)
write(heft_simple.c "${opening}#include \"heft_simple.h\"\n" adapters/narrow/*.c adapters/simple/*.c)
