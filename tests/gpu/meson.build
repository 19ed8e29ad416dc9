executable('export-shaders', 'export_shaders.c', dependencies: core)
