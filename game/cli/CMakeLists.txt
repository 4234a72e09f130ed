heft_list_sources(sources)
add_executable(heft_program ${sources})
heft_configure(heft_program)
set_target_properties(heft_program PROPERTIES
    OUTPUT_NAME heft RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(heft_program PRIVATE game_parts)
