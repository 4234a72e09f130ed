heft_add_tests(heft_simple)
