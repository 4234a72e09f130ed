heft_list_sources(sources core move camera weapon body fracture player)

add_library(heft ${sources})
add_library(heft::heft ALIAS heft)
heft_configure(heft)
target_include_directories(heft
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
if(UNIX)
    target_link_libraries(heft PUBLIC m)
endif()
