#define LOG_MODULE "window"
#include "output/window/open.h"

#include <stdlib.h>

#include "base/log.h"
#include "base/maths.h"

#define USUAL_WIDTH 1280.0
#define USUAL_HEIGHT 720.0
/* The most of the desktop's width or height that a window takes unasked. */
#define DESKTOP_SHARE 0.85
#define SIDE_MIN 32

static bool connect_desktop(void) {
	/*
	 * SDL would fall back on drivers that take the whole display, or show nothing. It would also
	 * prefer Xwayland, which blurs a scaled desktop. $SDL_VIDEODRIVER beats this.
	 */
	const char *wayland = getenv("WAYLAND_DISPLAY");
	SDL_SetHint(SDL_HINT_VIDEODRIVER, wayland && *wayland ? "wayland,x11" : "x11");
	SDL_SetHint(SDL_HINT_VIDEO_X11_FORCE_EGL, "1");
	SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
	SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
	SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
	if (SDL_Init(SDL_INIT_VIDEO) != 0) {
		log_error("cannot reach a desktop (%s); run this inside one, or use `throng play` on a "
				  "text console",
			SDL_GetError());
		return false;
	}
	/* Otherwise an input method would swallow the keys. */
	SDL_StopTextInput();
	return true;
}

static struct screen_size usual_size(const struct display_config *config) {
	double width = config->width ? config->width : USUAL_WIDTH;
	double height = config->width ? config->height : USUAL_HEIGHT;
	double scale = fmin(1, USUAL_WIDTH / fmax(width, height));
	SDL_Rect room;
	if (SDL_GetDisplayUsableBounds(0, &room) == 0 && !SDL_RectEmpty(&room)) {
		scale = fmin(scale, DESKTOP_SHARE * fmin(room.w / width, room.h / height));
	}
	return (struct screen_size){
		(int)fmax(SIDE_MIN, round(scale * width)), (int)fmax(SIDE_MIN, round(scale * height))};
}

static void ask_for_context(void) {
	SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
	SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
	SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 1);
	SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
	SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
	SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
	SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

SDL_Window *window_open(const struct display_config *config, struct screen_size size) {
	if (!connect_desktop()) {
		return NULL;
	}
	size = size.width ? size : usual_size(config);
	ask_for_context();
	SDL_Window *window = SDL_CreateWindow("Throng", SDL_WINDOWPOS_UNDEFINED,
		SDL_WINDOWPOS_UNDEFINED, size.width, size.height,
		SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
	if (!window || !SDL_GL_CreateContext(window)) {
		log_error(
			"cannot open a window with OpenGL ES 3.1 (%s); see `throng doctor`", SDL_GetError());
		if (window) {
			SDL_DestroyWindow(window);
		}
		return NULL;
	}
	SDL_SetWindowMinimumSize(window, SIDE_MIN, SIDE_MIN);
	SDL_GL_SetSwapInterval(1);
	log_debug("the window is on %s", SDL_GetCurrentVideoDriver());
	return window;
}

void window_close(SDL_Window *window) {
	if (window) {
		SDL_GL_DeleteContext(SDL_GL_GetCurrentContext());
		SDL_DestroyWindow(window);
	}
	SDL_Quit();
}
