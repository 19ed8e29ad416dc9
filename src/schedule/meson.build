sources += files(
  'hours.c',
  'order.c',
  'sequencer.c',
  'sequencer_switch.c',
  'sync.c',
  'timeline.c',
)
