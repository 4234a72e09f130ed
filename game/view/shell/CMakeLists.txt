pkg_check_modules(shell_packages REQUIRED IMPORTED_TARGET sdl2>=2.0.18 epoxy imgui jansson)
heft_add_game_part(game_shell
    LINK game_hud game_scene game_sound game_sim game_files PkgConfig::shell_packages
         ${CMAKE_DL_LIBS})
