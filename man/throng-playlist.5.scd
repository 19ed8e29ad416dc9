throng-playlist(5) "Throng" "Throng manual"

# NAME

throng-playlist - the file that tells Throng what to play

@include DESCRIPTION ../docs/reference/playlists.md

@include SETTINGS ../docs/reference/settings.md

@include DISPLAYS ../docs/reference/display.md

@include HOURS ../docs/reference/schedule.md

@include CONTROLS ../docs/reference/controls.md

# SEE ALSO

*throng*(1). *throng list params* lists the parameters.
