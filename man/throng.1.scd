throng(1) "Throng" "Throng manual"

# NAME

throng - play living generative art on a bare Linux display

@include SYNOPSIS ../docs/reference/commands.md

# THE SERVICE

*systemctl enable --now throng* plays on tty1, now and at every boot, as the
user *throng*. *throng doctor* says what stands in its way, and
*journalctl -u throng* has its messages.

@include TROUBLESHOOTING ../docs/guide/troubleshooting.md

@include MESSAGES ../docs/reference/symptoms.md

# FILES

_/etc/throng/playlist.cfg_
	The show that plays when no other is named. See *throng-playlist*(5).

_/run/throng/control_
	The service's control socket, for members of the group *throng*.

_/var/lib/throng_, _/var/cache/throng_
	What the service has saved, such as presets, learned controls and corners; and
	the driver's compiled shaders, which may be deleted.

# SEE ALSO

*throng-playlist*(5), *throng-preview*(1), and the full manual in _/usr/share/doc/throng_.
