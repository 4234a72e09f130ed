add_executable(bench_move main.c course.c)
heft_configure(bench_move)
target_link_libraries(bench_move PRIVATE game_base)
heft_add_engine_files(bench_move)
