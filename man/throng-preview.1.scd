throng-preview(1) "Throng" "Throng manual"

# NAME

throng-preview - play a Throng show in a desktop window

# SYNOPSIS

*throng-preview* [_PLAYLIST_] [_OPTION_]...

Its options are under PREVIEW in *throng*(1), and *throng-preview --help* lists them.

@include DESCRIPTION ../docs/reference/controls.md#the-window

# SEE ALSO

*throng*(1), *throng-playlist*(5)
