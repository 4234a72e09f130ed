# The game plays the tour once, onto a tape. The tests here and .ci/portability play that tape.
find_package(Threads REQUIRED)
set(tape ${CMAKE_CURRENT_BINARY_DIR}/tour.tape)

# Calls to the functions after WRAP go to the program's own __wrap_ functions.
function(add_trust_program name)
    cmake_parse_arguments(program "" "" "SOURCES;LINK;WRAP" ${ARGN})
    add_executable(${name} ${program_SOURCES})
    heft_configure(${name})
    target_link_libraries(${name} PRIVATE test_support heft_simple ${program_LINK})
    list(TRANSFORM program_WRAP PREPEND LINKER:--wrap=)
    target_link_options(${name} PRIVATE ${program_WRAP})
endfunction()

add_trust_program(trust_record_tour SOURCES record_tour.c LINK game_sim
    WRAP heft_simple_mesh_create heft_simple_add_box heft_simple_add_capsule heft_simple_add_mesh
         heft_simple_move heft_simple_set_flags heft_simple_remove
         heft_player_init heft_player_hurt heft_player_step)
add_trust_program(trust_hashes SOURCES hashes.c replay.c)
add_trust_program(test_trust_tour SOURCES test_tour.c replay.c LINK Threads::Threads
    WRAP malloc calloc realloc)
add_trust_program(test_trust_padding SOURCES test_padding.c)

add_test(NAME trust.record COMMAND trust_record_tour ${PROJECT_SOURCE_DIR}/assets/tour.json ${tape})
add_test(NAME trust.tour COMMAND test_trust_tour ${tape})
add_test(NAME trust.padding COMMAND test_trust_padding)
set_tests_properties(trust.record PROPERTIES FIXTURES_SETUP tape)
set_tests_properties(trust.tour PROPERTIES FIXTURES_REQUIRED tape)
set_tests_properties(trust.padding PROPERTIES SKIP_RETURN_CODE 77)
