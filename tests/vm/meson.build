# For the compiler's warnings and clang-tidy. image.py builds the one that the guest loads.
shared_module('faults', 'faults.c', name_prefix: '', dependencies: deps)
