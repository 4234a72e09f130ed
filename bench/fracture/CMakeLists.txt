find_path(HEFT_VORO_INCLUDE voro++.hh PATH_SUFFIXES voro++)
find_library(HEFT_VORO_LIBRARY voro++)
if(NOT HEFT_VORO_INCLUDE OR NOT HEFT_VORO_LIBRARY)
    message(WARNING "bench_fracture is left out: it needs voro++ (voro++-dev)")
    return()
endif()

set(release ${CMAKE_CURRENT_BINARY_DIR}/release_1_0)
heft_list_sources(sources)
set(fixtures ${PROJECT_SOURCE_DIR}/tests)
add_executable(bench_fracture ${sources} ${fixtures}/fracture/figures.c ${fixtures}/support/ledger.c)
heft_configure(bench_fracture)
target_include_directories(bench_fracture PRIVATE ${fixtures} ${fixtures}/fracture)
target_include_directories(bench_fracture SYSTEM PRIVATE ${HEFT_VORO_INCLUDE})
target_compile_definitions(bench_fracture PRIVATE
    _POSIX_C_SOURCE=200809L PEER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    PEER_RELEASE_1_0="${release}/build/time_break")
target_link_libraries(bench_fracture PRIVATE game_sim ${HEFT_VORO_LIBRARY})

# Release 1.0 is a peer too. It comes from the git history, where there is one.
set(release_commit 1291e3421a6bebb9e133037f4b3c2ff371fcf9b8)
if(NOT EXISTS ${release}/source)
    execute_process(COMMAND git archive -o ${release}.tar ${release_commit}
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE missing ERROR_QUIET)
    if(missing)
        return()
    endif()
    file(ARCHIVE_EXTRACT INPUT ${release}.tar DESTINATION ${release}/source)
endif()
include(ExternalProject)
ExternalProject_Add(bench_release_1_0
    SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/release_1_0
    PREFIX ${release}
    BINARY_DIR ${release}/build
    CMAKE_CACHE_ARGS
        -DHEFT_RELEASE_SOURCE:PATH=${release}/source
        -DCMAKE_BUILD_TYPE:STRING=${CMAKE_BUILD_TYPE}
        -DCMAKE_C_COMPILER:STRING=${CMAKE_C_COMPILER}
        -DCMAKE_CXX_COMPILER:STRING=${CMAKE_CXX_COMPILER}
        "-DCMAKE_PREFIX_PATH:STRING=${CMAKE_PREFIX_PATH}"
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
add_dependencies(bench_fracture bench_release_1_0)
