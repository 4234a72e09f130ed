if(NOT EXISTS ${PROJECT_SOURCE_DIR}/game/sim/CMakeLists.txt)
    return()
endif()
heft_add_game_part(game_scene LINK game_render game_sim)
