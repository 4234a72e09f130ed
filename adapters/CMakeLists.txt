foreach(name IN ITEMS narrow simple conformance)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
    add_library(heft_${name} ${sources})
    heft_publish(heft_${name} ${name})
    target_include_directories(heft_${name}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${name}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(heft_${name} PUBLIC heft)
endforeach()
target_link_libraries(heft_simple PUBLIC heft_narrow)

# An engine's layout depends on the flags it was built with. So its adapter is a source file, which
# is compiled as a part of the target that links it, beside the host's own copy of the engine.
foreach(engine IN ITEMS jolt bullet)
    add_library(heft_${engine} INTERFACE)
    add_library(heft::${engine} ALIAS heft_${engine})
    set_target_properties(heft_${engine} PROPERTIES EXPORT_NAME ${engine})
    target_sources(heft_${engine} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${engine}/${engine}.cpp>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/heft/adapters/${engine}.cpp>)
    target_include_directories(heft_${engine} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${engine}/include>)
    target_compile_features(heft_${engine} INTERFACE cxx_std_17)
    target_link_libraries(heft_${engine} INTERFACE heft_narrow)
endforeach()
target_sources(heft_jolt INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/jolt/jolt_pieces.cpp>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_DATADIR}/heft/adapters/jolt_pieces.cpp>)

if(HEFT_BUILD_GAME)
    include(${PROJECT_SOURCE_DIR}/cmake/engines.cmake)
endif()
