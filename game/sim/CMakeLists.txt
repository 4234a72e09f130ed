pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
heft_add_game_part(game_sim
    LINK game_base $<TARGET_NAME_IF_EXISTS:game_character> game_files game_physics game_shapes PkgConfig::jansson)
get_target_property(library_sources heft SOURCES)
if(NOT library_sources MATCHES "fracture/cap.c")
    target_compile_definitions(game_sim PRIVATE SIM_WITHOUT_FRACTURE)
    target_link_options(game_sim INTERFACE -Wl,--unresolved-symbols=ignore-all)
endif()
