heft_add_tests(test_move_shared)
target_include_directories(test_camera_camera PRIVATE ../move)
