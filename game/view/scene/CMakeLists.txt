heft_add_game_part(game_scene LINK game_render game_sim)
