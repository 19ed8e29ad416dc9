# Each script only asks `throng --complete`, which reads the tables that the parser reads.
datadir = get_option('datadir')
install_data('throng.bash', rename: 'throng', install_dir: datadir / 'bash-completion/completions')
install_data('throng.fish', install_dir: datadir / 'fish/vendor_completions.d')
install_data('throng.zsh', rename: '_throng', install_dir: datadir / 'zsh/site-functions')

# These two shells find a script by its command's name.
if sdl.found()
  install_data('throng.bash', rename: 'throng-preview', install_dir: datadir / 'bash-completion/completions')
  install_data('throng.fish', rename: 'throng-preview.fish', install_dir: datadir / 'fish/vendor_completions.d')
endif
