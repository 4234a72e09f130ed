# Finds the physics engines for the game, the tests and the benchmarks. Each becomes a target,
# engine_jolt or engine_bullet, that brings the engine, its adapter and HEFT_HAS_JOLT or
# HEFT_HAS_BULLET. Bullet is required. -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON leaves Jolt out.
set(least_bullet 3.06)
set(least_jolt 5.3)

function(heft_add_engine name library)
    string(TOUPPER ${name} capitals)
    add_library(engine_${name} STATIC)
    heft_configure(engine_${name})
    target_include_directories(engine_${name} PUBLIC ${PROJECT_SOURCE_DIR}/adapters/${name}/include)
    target_compile_definitions(engine_${name} PUBLIC HEFT_HAS_${capitals})
    target_link_libraries(engine_${name} PUBLIC heft_narrow ${library} PRIVATE heft_${name})
endfunction()

# conda-forge's Jolt is a distribution build, but its CMake files go by the user's build type. Its
# folder also holds a C++ runtime, which must not take the place of the one that the system's
# graphics drivers need, so the library is used from a copy.
function(heft_mend_conda_jolt)
    get_target_property(library Jolt::Jolt IMPORTED_LOCATION_DISTRIBUTION)
    get_target_property(configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
    if(NOT configurations STREQUAL "DISTRIBUTION")
        return()
    endif()
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" definitions "${definitions}")
    get_filename_component(name ${library} NAME)
    configure_file(${library} ${PROJECT_BINARY_DIR}/lib/${name} COPYONLY)
    set_property(GLOBAL PROPERTY HEFT_BUNDLED_LIBRARIES ${PROJECT_BINARY_DIR}/lib/${name})
    set_target_properties(Jolt::Jolt PROPERTIES
        INTERFACE_COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG"
        IMPORTED_LOCATION_DISTRIBUTION ${PROJECT_BINARY_DIR}/lib/${name})
endfunction()

# Triangles past 10 m need double precision for debris to lie still on them.
pkg_search_module(bullet REQUIRED IMPORTED_TARGET GLOBAL
    bullet-float64>=${least_bullet} bullet>=${least_bullet})
heft_add_engine(bullet PkgConfig::bullet)

find_package(Jolt CONFIG QUIET)
if(Jolt_FOUND)
    # Its package has no version file, so the version is read from a header.
    get_target_property(folders Jolt::Jolt INTERFACE_INCLUDE_DIRECTORIES)
    find_file(HEFT_JOLT_CORE Jolt/Core/Core.h PATHS ${folders} NO_DEFAULT_PATH REQUIRED)
    file(STRINGS ${HEFT_JOLT_CORE} lines REGEX "^#define JPH_VERSION_M(AJ|IN)OR ")
    unset(HEFT_JOLT_CORE CACHE)
    string(REGEX MATCHALL "[0-9]+" parts "${lines}")
    list(JOIN parts "." jolt_version)
    if(jolt_version VERSION_LESS least_jolt)
        message(FATAL_ERROR "Heft needs Jolt ${least_jolt} or later, and ${Jolt_DIR} has "
            "${jolt_version}. To build with Bullet alone, pass -DCMAKE_DISABLE_FIND_PACKAGE_Jolt=ON.")
    endif()
    set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_GLOBAL ON)
    heft_mend_conda_jolt()
    set_property(TARGET Jolt::Jolt APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
        $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
    heft_add_engine(jolt Jolt::Jolt)
    message(STATUS "Physics: Jolt and Bullet")
else()
    message(STATUS "Physics: Bullet alone, as Jolt was not found")
endif()
