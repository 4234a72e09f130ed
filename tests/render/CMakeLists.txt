heft_add_tests(game_scene)
