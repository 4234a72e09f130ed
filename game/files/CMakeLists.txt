pkg_check_modules(file_formats REQUIRED IMPORTED_TARGET GLOBAL assimp jansson inih stb)
heft_add_game_part(game_files FOLDERS level model LINK game_base PkgConfig::file_formats)
