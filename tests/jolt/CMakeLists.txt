if(TARGET engine_jolt)
    heft_add_tests(engine_jolt heft_conformance)
endif()
