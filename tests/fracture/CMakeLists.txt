heft_add_tests(game_files)

# The same properties with the sites' weights left out, which makes exact ties common. This grid.c
# takes the place of the static library's.
if(NOT BUILD_SHARED_LIBS)
    add_executable(test_fracture_ties test_sites.c ${PROJECT_SOURCE_DIR}/src/fracture/grid.c)
    heft_configure(test_fracture_ties)
    target_compile_definitions(test_fracture_ties PRIVATE GRID_WEIGHT_BITS=0)
    target_include_directories(test_fracture_ties PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(test_fracture_ties PRIVATE test_fracture_shared)
    add_test(NAME fracture.ties COMMAND test_fracture_ties)
endif()
