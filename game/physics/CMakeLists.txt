heft_add_game_part(game_physics LINK game_base heft_simple heft_narrow)

get_target_property(sources game_physics SOURCES)
list(FILTER sources EXCLUDE REGEX "\\.cpp$")
set_target_properties(game_physics PROPERTIES SOURCES "${sources}")
heft_add_engine_files(game_physics)
