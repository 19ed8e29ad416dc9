scdoc = find_program('scdoc', required: get_option('man-pages'), native: true)
if scdoc.found()
  foreach page : ['throng.1', 'throng-playlist.5'] + (sdl.found() ? ['throng-preview.1'] : [])
    custom_target(
      page,
      input: page + '.scd',
      output: page,
      depfile: page + '.d',
      command: [find_program('../tools/man_page.py'), scdoc, '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
      install: true,
      install_dir: get_option('mandir') / 'man' + page.split('.')[1],
    )
  endforeach
endif
