heft_add_subfolders(.)
