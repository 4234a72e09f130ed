pkg_check_modules(hud_packages REQUIRED IMPORTED_TARGET epoxy stb)
heft_add_game_part(game_hud LINK game_base game_sim PkgConfig::hud_packages)
