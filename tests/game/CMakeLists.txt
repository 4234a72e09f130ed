heft_add_tests(game_sim)
add_dependencies(test_game_format_2 heft_program)

# The enemies are made as a user's would be: from the library's public headers, their own and their
# tuning's. Those two kinds are copied, so that nothing else of the game can be included.
set(enemy_copy ${CMAKE_CURRENT_BINARY_DIR}/enemies_alone)
file(GLOB enemy_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/game
    ${PROJECT_SOURCE_DIR}/game/sim/enemy* ${PROJECT_SOURCE_DIR}/game/base/enemy_tuning.h)
foreach(file IN LISTS enemy_files)
    if(file MATCHES "\\.h$")
        configure_file(${PROJECT_SOURCE_DIR}/game/${file} ${enemy_copy}/${file} COPYONLY)
    endif()
endforeach()
list(TRANSFORM enemy_files PREPEND ${PROJECT_SOURCE_DIR}/game/)
add_library(enemies_from_public_headers OBJECT ${enemy_files})
heft_configure(enemies_from_public_headers)
target_include_directories(enemies_from_public_headers PRIVATE ${PROJECT_SOURCE_DIR}/include ${enemy_copy})
