heft_add_tests(game_files)
foreach(name commands fracture_command gltf limits materials optimisers output samples)
    add_dependencies(test_files_${name} heft_program)
endforeach()

# Each model is read in a child process, which is slow to start with much freed memory held back.
set_tests_properties(files.truncation PROPERTIES ENVIRONMENT ASAN_OPTIONS=quarantine_size_mb=4)
