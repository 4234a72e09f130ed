# Each file here is a libFuzzer target. An ordinary build only compiles them; docs/files.md says how
# to run them.
heft_list_sources(sources)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    if(HEFT_SANITIZE MATCHES "fuzzer-no-link")
        add_executable(fuzz_${name} ${source})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${source})
    endif()
    heft_configure(fuzz_${name})
    target_link_libraries(fuzz_${name} PRIVATE game_files)
endforeach()
