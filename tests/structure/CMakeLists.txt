heft_add_tests(test_fracture_shared)

# The reference solver reads a structure's chunks.
target_include_directories(test_structure_shared PRIVATE ${PROJECT_SOURCE_DIR}/src)
