heft_add_game_part(game_shapes LINK game_files)
