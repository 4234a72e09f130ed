heft_add_tests(game_files)
foreach(name commands fracture_command limits output samples)
    add_dependencies(test_files_${name} heft_program)
endforeach()
