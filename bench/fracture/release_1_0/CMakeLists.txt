# A project of its own, which links the benchmark's breaks with the game of release 1.0.
cmake_minimum_required(VERSION 3.18)
project(heft_release_1_0 LANGUAGES C CXX)

set(HEFT_BUILD_GAME ON CACHE BOOL "")
add_subdirectory(${HEFT_RELEASE_SOURCE} release EXCLUDE_FROM_ALL)
add_executable(time_break main.c ../breaks.c)
target_link_libraries(time_break PRIVATE game_sim)
