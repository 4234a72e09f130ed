heft_list_sources(sources)
set(fixtures ${PROJECT_SOURCE_DIR}/tests)
add_executable(bench_structure ${sources} ${fixtures}/fracture/figures.c
    ${fixtures}/structure/reference.c)
heft_configure(bench_structure)
target_include_directories(bench_structure PRIVATE ${fixtures} ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench_structure PRIVATE
    _POSIX_C_SOURCE=200809L PEER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/peers.mjs")
target_link_libraries(bench_structure PRIVATE game_files)
