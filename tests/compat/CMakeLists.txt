# What proves that programs and files made with a release still work. Each folder holds one release's
# own output, and never changes.
heft_add_tests(game_files heft_simple heft_conformance heft_narrow)
add_dependencies(test_compat_recording heft_program)

function(add_frozen_program source)
    get_filename_component(name ${source} NAME_WE)
    add_executable(test_compat_${name} v1_0/programs/${source})
    target_link_libraries(test_compat_${name} PRIVATE heft::heft heft::simple ${ARGN})
    heft_configure(test_compat_${name})
    add_test(NAME compat.${name} COMMAND test_compat_${name})
endfunction()

foreach(name IN ITEMS axe fracture ledge player readme rollback shake)
    add_frozen_program(${name}.c)
endforeach()
add_frozen_program(own_world.c heft::conformance)
if(TARGET Jolt::Jolt)
    add_frozen_program(jolt_player.cpp heft::jolt Jolt::Jolt)
endif()
