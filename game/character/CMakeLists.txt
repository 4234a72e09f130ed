pkg_check_modules(matrices REQUIRED IMPORTED_TARGET GLOBAL cglm)
heft_add_game_part(game_character LINK game_shapes PkgConfig::matrices)
