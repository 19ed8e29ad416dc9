throng-playlist(5) "Throng" "Throng manual"

# NAME

throng-playlist - the file that tells Throng what to play

@include DESCRIPTION ../docs/playlists.md

@include PROJECTORS ../docs/projectors.md

@include HOURS ../docs/hours.md

@include SYNC ../docs/sync.md

@include CONTROLLERS ../docs/controllers.md

# SEE ALSO

*throng*(1). *throng list params* lists the parameters.
