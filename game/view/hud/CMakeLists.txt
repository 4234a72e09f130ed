pkg_check_modules(hud_packages REQUIRED IMPORTED_TARGET epoxy fontconfig SDL2_ttf>=2.0.18)
heft_add_game_part(game_hud LINK game_base game_sim PkgConfig::hud_packages)
