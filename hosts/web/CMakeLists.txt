# The library and the simple world as one WebAssembly module. Configure it with cmake/wasi.cmake.
cmake_minimum_required(VERSION 3.18)
project(heft_web LANGUAGES C)
set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)

# Cutting and collision are where the time goes. The rest is built small, since it is downloaded.
file(GLOB fast CONFIGURE_DEPENDS ${root}/src/mesh/*.c ${root}/src/fracture/*.c
    ${root}/adapters/narrow/*.c ${root}/adapters/simple/*.c)
file(GLOB library CONFIGURE_DEPENDS ${root}/src/*/*.c)
add_executable(heft ${library} ${fast} src/host.c)
set_source_files_properties(${fast} PROPERTIES COMPILE_OPTIONS "-O2;-msimd128")
set_source_files_properties(src/host.c PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Wconversion;-Werror")
set_target_properties(heft PROPERTIES SUFFIX .wasm C_STANDARD 11)
target_include_directories(heft PRIVATE ${root}/include ${root}/src ${root}/adapters
    ${root}/adapters/narrow/include ${root}/adapters/simple/include)
target_compile_options(heft PRIVATE -Oz -fvisibility=hidden -ffp-contract=off
    -mbulk-memory -mnontrapping-fptoint -msign-ext)
# `exports` has an --export for each function that the package calls, and the linker drops the rest.
set_property(TARGET heft PROPERTY LINK_DEPENDS ${CMAKE_BINARY_DIR}/exports)
# Under 2 GiB, an address is never negative in JavaScript.
target_link_options(heft PRIVATE -mexec-model=reactor
    @${CMAKE_BINARY_DIR}/exports
    LINKER:--max-memory=2147418112
    LINKER:--stack-first,--strip-all,--compress-relocations)
