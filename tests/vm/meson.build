shared_module('faults', 'faults.c', name_prefix: '', dependencies: deps)
