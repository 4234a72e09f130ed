heft_add_game_part(game_bot LINK game_sim)
