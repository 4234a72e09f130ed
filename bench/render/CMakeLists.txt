add_executable(bench_render main.c)
heft_configure(bench_render)
target_link_libraries(bench_render PRIVATE game_scene)
