# One part of the game: a static library of the current folder's sources and those of `FOLDERS`.
function(heft_add_game_part name)
    cmake_parse_arguments(part "" "" "FOLDERS;LINK" ${ARGN})
    heft_list_sources(sources ${part_FOLDERS})
    add_library(${name} STATIC ${sources})
    heft_configure(${name})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/game)
    target_compile_definitions(${name} PUBLIC _XOPEN_SOURCE=700)
    target_link_libraries(${name} PUBLIC heft ${part_LINK})
    target_link_libraries(game_parts INTERFACE ${name})
endfunction()

add_library(game_parts INTERFACE)
heft_add_subfolders(.)
