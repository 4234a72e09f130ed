# What is installed, and the package. Every path is relative, so an installed tree can be moved.
include(CMakePackageConfigHelpers)
set(data_folder ${CMAKE_INSTALL_DATADIR}/heft)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/heft)

set(libraries heft heft_narrow heft_simple heft_conformance heft_jolt heft_bullet)
if(TARGET heft_shared)
    list(APPEND libraries heft_shared)
endif()
if(APPLE)
    set(own_folder @loader_path)
else()
    set(own_folder $ORIGIN)
endif()
set_target_properties(heft_narrow heft_simple heft_conformance PROPERTIES INSTALL_RPATH ${own_folder})

# ./run builds only the program, so the other libraries may be missing or stale. They are built
# before anything is copied, so that no installation is left half done.
add_custom_target(heft_installed)
add_dependencies(heft_installed ${libraries} heft_single)
if(HEFT_BUILD_GAME)
    add_dependencies(heft_installed heft_program)
    install(CODE "
        execute_process(COMMAND \"${CMAKE_COMMAND}\" --build \"${CMAKE_BINARY_DIR}\"
            --config \"\${CMAKE_INSTALL_CONFIG_NAME}\" --target heft_installed RESULT_VARIABLE failed)
        if(failed)
            message(FATAL_ERROR \"Heft did not build, so nothing was installed.\")
        endif()")
endif()

install(TARGETS ${libraries} EXPORT heft)
install(EXPORT heft NAMESPACE heft:: FILE heft-config.cmake DESTINATION ${config_folder})
write_basic_package_version_file(heft-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/heft-config-version.cmake DESTINATION ${config_folder})

file(GLOB adapter_headers adapters/*/include/heft)
install(DIRECTORY include/heft ${adapter_headers} TYPE INCLUDE)
install(FILES adapters/jolt/jolt.cpp adapters/jolt/jolt_pieces.cpp adapters/bullet/bullet.cpp
    DESTINATION ${data_folder}/adapters)
install(FILES LICENSE TYPE DOC)
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs examples TYPE DOC OPTIONAL)

function(heft_install_pkg_config pc_name pc_description pc_requires pc_libraries)
    set(prefix ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${prefix})
    file(RELATIVE_PATH pc_includedir ${prefix} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(RELATIVE_PATH pc_libdir ${prefix} ${CMAKE_INSTALL_FULL_LIBDIR})
    if(BUILD_SHARED_LIBS)
        set(pc_definitions -DHEFT_SHARED)
    endif()
    configure_file(cmake/heft.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

heft_install_pkg_config(heft "${PROJECT_DESCRIPTION}" "" "-lheft -lm")
heft_install_pkg_config(heft-narrow "Exact geometry for a world's queries" heft "-lheft_narrow")
heft_install_pkg_config(heft-simple "Heft's own collision world" heft-narrow "-lheft_simple")
heft_install_pkg_config(heft-conformance "Checks a world for Heft" heft "-lheft_conformance")

file(GLOB_RECURSE joined CONFIGURE_DEPENDS
    include/*.h src/*.[ch] adapters/narrow/*.[ch] adapters/simple/*.[ch])
set(single_files heft.c heft.h heft_simple.c heft_simple.h)
list(TRANSFORM single_files PREPEND ${PROJECT_BINARY_DIR}/single/)
add_custom_command(OUTPUT ${single_files}
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR}/single
            -P ${PROJECT_SOURCE_DIR}/cmake/single_file.cmake
    DEPENDS cmake/single_file.cmake cmake/same_bits.h ${joined} VERBATIM)
add_custom_target(heft_single ALL DEPENDS ${single_files})
install(FILES ${single_files} DESTINATION ${data_folder}/single)

if(HEFT_BUILD_GAME)
    # The program looks for its assets in ../share/heft/assets.
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(heft_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON
        INSTALL_RPATH "${own_folder}/${to_libraries}/heft;${own_folder}/${to_libraries}")
    install(TARGETS heft_program)
    install(DIRECTORY assets DESTINATION ${CMAKE_INSTALL_BINDIR}/../share/heft)
    get_property(bundled GLOBAL PROPERTY HEFT_BUNDLED_LIBRARIES)
    if(bundled)
        install(PROGRAMS ${bundled} DESTINATION ${CMAKE_INSTALL_LIBDIR}/heft)
        install(FILES cmake/jolt-notice.txt TYPE DOC)
    endif()
endif()

if(heft_is_top_level)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_VENDOR Heft)
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "${PROJECT_SOURCE_DIR}/build")
    include(CPack)
endif()
