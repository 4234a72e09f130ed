add_executable(bench_ledge main.c)
heft_configure(bench_ledge)
target_link_libraries(bench_ledge PRIVATE game_base heft_simple)
