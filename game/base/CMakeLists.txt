heft_add_game_part(game_base)
set_source_files_properties(assets.c PROPERTIES
    COMPILE_DEFINITIONS HEFT_ASSET_FOLDER="${PROJECT_SOURCE_DIR}/assets")
