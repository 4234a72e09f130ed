heft_add_tests()
