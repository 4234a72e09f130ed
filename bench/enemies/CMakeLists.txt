add_executable(bench_enemies main.c)
heft_configure(bench_enemies)
target_link_libraries(bench_enemies PRIVATE game_sim)
