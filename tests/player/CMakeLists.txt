heft_add_tests()

# A user may copy src/player, so it must compile with the public headers alone.
file(GLOB player_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/player/*.c)
add_library(player_from_public_headers OBJECT ${player_sources})
heft_configure(player_from_public_headers)
target_include_directories(player_from_public_headers PRIVATE ${PROJECT_SOURCE_DIR}/include)
