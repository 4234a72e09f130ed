# The settings that every target of the project shares.
function(heft_configure target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise)
        return()
    endif()
    # A fused multiply-add rounds differently, and results must not depend on the compiler.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wshadow -fno-fast-math -ffp-contract=off -fno-math-errno
        $<$<BOOL:${HEFT_STRICT}>:-Werror>)
    # Public structs grow at the end, where zero is valid, so an initialiser may stop early.
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
    if(MINGW)
        # Its isfinite macro passes every double to the float version too, in a branch never taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(HEFT_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${HEFT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC -fsanitize=${HEFT_SANITIZE})
    endif()
endfunction()

# A library for hosts, named heft::NAME. Only what its headers mark HEFT_API is visible.
function(heft_publish target name)
    add_library(heft::${name} ALIAS ${target})
    heft_configure(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} C_VISIBILITY_PRESET hidden DEFINE_SYMBOL HEFT_EXPORTING
        VERSION ${PROJECT_VERSION}
        # State structs grow in minor releases.
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_compile_options(${target} PRIVATE
        "$<$<C_COMPILER_ID:GNU>:SHELL:-include \"${PROJECT_SOURCE_DIR}/cmake/same_bits.h\">")
    get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
        target_compile_definitions(${target} PUBLIC HEFT_SHARED)
    elseif(can_share)
        # For a host that is itself a plug-in.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

# The C and C++ files of the current folder, and of the subfolders named after `variable`.
function(heft_list_sources variable)
    set(patterns *.c *.cpp)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns ${folder}/*.c ${folder}/*.cpp)
    endforeach()
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Adds each subfolder of `folder` that has a CMakeLists.txt.
function(heft_add_subfolders folder)
    file(GLOB lists CONFIGURE_DEPENDS ${folder}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(subfolder ${list} DIRECTORY)
        add_subdirectory(${subfolder})
    endforeach()
endfunction()

# Adds the current folder's jolt.cpp and bullet.cpp to a target, for the engines that were
# found. Each is built apart, so that only it gets that engine's flags.
function(heft_add_engine_files target)
    foreach(engine IN ITEMS jolt bullet)
        if(TARGET engine_${engine})
            add_library(${target}_${engine} OBJECT ${engine}.cpp)
            heft_configure(${target}_${engine})
            target_include_directories(${target}_${engine} PRIVATE ${PROJECT_SOURCE_DIR}/game)
            target_link_libraries(${target}_${engine} PRIVATE engine_${engine})
            target_link_libraries(${target} PRIVATE ${target}_${engine})
            string(TOUPPER ${engine} capitals)
            target_compile_definitions(${target} PRIVATE HEFT_HAS_${capitals})
        endif()
    endforeach()
endfunction()
