cmocka = dependency('cmocka', required: false, disabler: true, include_type: 'system')

subdir('unit')
subdir('gpu')
subdir('platform')
subdir('socket')
subdir('fuzz')
subdir('portability')
subdir('vm')
