heft_add_game_part(game_export LINK game_scene)
