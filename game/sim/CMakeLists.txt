pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
heft_add_game_part(game_sim
    LINK game_base game_character game_files game_navmesh game_physics game_shapes PkgConfig::jansson)
