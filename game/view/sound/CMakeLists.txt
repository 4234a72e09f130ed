pkg_check_modules(audio REQUIRED IMPORTED_TARGET sdl2)
heft_add_game_part(game_sound LINK game_sim PkgConfig::audio)
