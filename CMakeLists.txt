cmake_minimum_required(VERSION 3.18)

file(STRINGS include/heft/base.h heft_version_lines REGEX "define HEFT_VERSION_")
string(REGEX MATCHALL "[0-9]+" heft_version_parts "${heft_version_lines}")
list(JOIN heft_version_parts "." heft_version)
project(heft VERSION ${heft_version} LANGUAGES C
        DESCRIPTION "Third-person action mechanics for any engine")

option(HEFT_BUILD_GAME "Build the game, with the Jolt and Bullet adapters" OFF)
option(HEFT_BUILD_TESTS "Build the tests and examples (needs HEFT_BUILD_GAME)" OFF)
option(HEFT_BUILD_BENCH "Build the benchmarks (needs HEFT_BUILD_GAME)" OFF)
option(HEFT_STRICT "Treat warnings as errors" OFF)
set(HEFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(HEFT_BUILD_GAME)
    enable_language(CXX)
    find_package(PkgConfig REQUIRED)
endif()

include(cmake/targets.cmake)
add_subdirectory(src)
add_subdirectory(adapters)

if(HEFT_BUILD_GAME)
    add_subdirectory(game)
endif()
if(HEFT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(HEFT_BUILD_BENCH)
    heft_add_subfolders(bench)
endif()
