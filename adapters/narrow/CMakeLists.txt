heft_list_sources(sources)
add_library(heft_narrow STATIC ${sources})
heft_configure(heft_narrow)
target_include_directories(heft_narrow PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/adapters>)
target_link_libraries(heft_narrow PUBLIC heft)
