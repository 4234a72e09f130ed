pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
heft_list_sources(sources)
add_library(test_support STATIC ${sources})
heft_configure(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_support PUBLIC
    HEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HEFT_PROGRAM="${PROJECT_BINARY_DIR}/heft")
target_link_libraries(test_support PUBLIC game_base game_physics PkgConfig::cmocka PkgConfig::jansson)
