file(GLOB sources CONFIGURE_DEPENDS */*.c)

function(heft_add_library target name)
    add_library(${target} ${ARGN} ${sources})
    heft_publish(${target} ${name})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME heft)
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    if(UNIX)
        target_link_libraries(${target} PUBLIC m)
    endif()
endfunction()

# Static unless BUILD_SHARED_LIBS is on. Where the two can share a name, a package holds both.
heft_add_library(heft heft)
if(HEFT_INSTALL AND UNIX AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_CROSSCOMPILING)
    heft_add_library(heft_shared shared SHARED)
endif()
