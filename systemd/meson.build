# systemd looks under lib/ on every architecture, in /usr/local as well as /usr.
configure_file(
  input: 'throng.service.in',
  output: 'throng.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
install_data('throng.sysusers', rename: 'throng.conf', install_dir: 'lib/sysusers.d')
install_data('throng.modules-load', rename: 'throng.conf', install_dir: 'lib/modules-load.d')
