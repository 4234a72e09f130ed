add_executable(bench_worlds main.c shapes.c ../move/course.c)
heft_configure(bench_worlds)
target_include_directories(bench_worlds PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(bench_worlds PRIVATE game_physics heft_simple)
