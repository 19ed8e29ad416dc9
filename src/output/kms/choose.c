#include "output/kms/choose.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/maths.h"

/* Panels sold as 60 Hz run as slow as 59.4. */
#define REFRESH_TOLERANCE 1.0
#define REFRESH_SMOOTH (50 - REFRESH_TOLERANCE)
#define REFRESH_USUAL 60.0
#define ASPECT_TOLERANCE 0.02

/* For this many pixels, the last pass alone takes nearly all of a Pi 4's frame at 60 Hz. */
#define PIXELS_PER_POWER 2.5e6
/* Up to this many times the budget, the GPU still fills every second refresh. */
#define OVERLOAD_MAX 2

/* Above this share, scaling would blur the picture and save next to nothing. */
#define SOURCE_SHARE_MAX 0.9
/* Some scalers enlarge at most eight times, and Intel's take no fewer than 8 pixels a side. */
#define SOURCE_SHARE_MIN 0.125
#define SOURCE_SIDE_MIN 8

/* Scores that are compared in order, the most important first. A higher score is better. */
struct rank {
	double scores[13];
};

static int compare_ranks(struct rank a, struct rank b) {
	for (size_t i = 0; i < COUNT_OF(a.scores); i++) {
		if (a.scores[i] != b.scores[i]) {
			return a.scores[i] > b.scores[i] ? 1 : -1;
		}
	}
	return 0;
}

/* These drive whatever the firmware left on the screen, until the real driver loads. */
static bool is_firmware_driver(const char *driver) {
	static const char *const names[] = {"simpledrm", "efidrm", "vesadrm", "ofdrm"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if (strcmp(driver, names[i]) == 0) {
			return true;
		}
	}
	return false;
}

static bool is_built_in(uint32_t type) {
	return type == DRM_MODE_CONNECTOR_eDP || type == DRM_MODE_CONNECTOR_LVDS ||
		type == DRM_MODE_CONNECTOR_DSI;
}

static struct rank rank_port(const struct port *port) {
	return (struct rank){{
		!is_firmware_driver(port->driver),
		port->connector->connection == DRM_MODE_CONNECTED,
		/* Someone who plugs a projector into a laptop means the projector. */
		!is_built_in(port->connector->connector_type),
		port->renders,
	}};
}

static bool port_beats(const struct port *a, const struct port *b) {
	int order = compare_ranks(rank_port(a), rank_port(b));
	if (order == 0) {
		order = strcmp(b->driver, a->driver);
	}
	if (order == 0) {
		order = strverscmp(b->name, a->name);
	}
	return order > 0;
}

bool port_is_usable(const struct port *port) {
	return port->connector->connection != DRM_MODE_DISCONNECTED && port->connector->count_modes > 0;
}

static const struct port *best_port(
	const struct port *ports, size_t count, const char *name, bool usable_only) {
	const struct port *best = NULL;
	for (const struct port *port = ports; port < ports + count; port++) {
		if ((!usable_only || port_is_usable(port)) &&
			(!name || strcasecmp(name, port->name) == 0) && (!best || port_beats(port, best))) {
			best = port;
		}
	}
	return best;
}

const struct port *choose_port(const struct port *ports, size_t count, const char *name) {
	return best_port(ports, count, name, true);
}

const struct port *choose_any_port(const struct port *ports, size_t count, const char *name) {
	return best_port(ports, count, name, false);
}

double mode_refresh(const drmModeModeInfo *mode) {
	if (mode->clock == 0 || mode->htotal == 0 || mode->vtotal == 0) {
		return REFRESH_USUAL;
	}
	double refresh = mode->clock * 1000.0 / mode->htotal / mode->vtotal;
	if (mode->flags & DRM_MODE_FLAG_INTERLACE) {
		refresh *= 2;
	}
	if (mode->flags & DRM_MODE_FLAG_DBLSCAN) {
		refresh /= 2;
	}
	return mode->vscan > 1 ? refresh / mode->vscan : refresh;
}

static double area(const drmModeModeInfo *mode) {
	return (double)mode->hdisplay * mode->vdisplay;
}

static double aspect(const drmModeModeInfo *mode) {
	return (double)mode->hdisplay / mode->vdisplay;
}

/* The display's own mode. With none marked, the kernel lists the largest first. */
static const drmModeModeInfo *native_mode(const drmModeConnector *connector) {
	for (int i = 0; i < connector->count_modes; i++) {
		if (connector->modes[i].type & DRM_MODE_TYPE_PREFERRED) {
			return &connector->modes[i];
		}
	}
	return connector->modes;
}

static bool mode_fits(const drmModeModeInfo *mode, const struct display_config *config) {
	return (!config->width ||
			   (mode->hdisplay == config->width && mode->vdisplay == config->height)) &&
		(config->refresh <= 0 || fabs(mode_refresh(mode) - config->refresh) <= REFRESH_TOLERANCE);
}

/* 720p, 1080p or 2160p, which displays are built to enlarge well. */
static bool is_television_size(const drmModeModeInfo *mode) {
	int height = mode->vdisplay;
	return mode->hdisplay * 9 == height * 16 && (height == 720 || height == 1080 || height == 2160);
}

/* Smooth motion matters more here than sharpness, so 1080p60 beats a native 4K30. */
static struct rank rank_mode(const drmModeModeInfo *mode, const drmModeModeInfo *native,
	double wanted_refresh, double budget) {
	double refresh = mode_refresh(mode);
	bool asked = wanted_refresh > 0;
	/* A mode from video= on the kernel's command line was asked for too. */
	bool from_boot = !asked && (mode->type & DRM_MODE_TYPE_USERDEF);
	bool affordable = area(mode) <= budget;
	return (struct rank){{
		from_boot || area(mode) <= OVERLOAD_MAX * budget,
		!(mode->flags & DRM_MODE_FLAG_INTERLACE),
		refresh >= REFRESH_SMOOTH,
		from_boot,
		area(mode) <= area(native),
		fabs(aspect(mode) / aspect(native) - 1) < ASPECT_TOLERANCE,
		affordable,
		affordable && mode->hdisplay == native->hdisplay && mode->vdisplay == native->vdisplay,
		asked || refresh <= REFRESH_USUAL + REFRESH_TOLERANCE,
		affordable && area(native) > budget && is_television_size(mode),
		affordable ? area(mode) : -area(mode),
		!asked && mode == native,
		-fabs(refresh - (asked ? wanted_refresh : REFRESH_USUAL)),
	}};
}

/* NULL if every mode that `config` asks for has more pixels than `limit`. */
static const drmModeModeInfo *best_mode(const drmModeConnector *connector,
	const struct display_config *config, double budget, double limit) {
	const drmModeModeInfo *native = native_mode(connector);
	const drmModeModeInfo *best = NULL;
	struct rank best_rank = {0};
	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];
		struct rank rank = rank_mode(mode, native, config->refresh, budget);
		if (mode_fits(mode, config) && area(mode) <= limit &&
			(!best || compare_ranks(rank, best_rank) > 0)) {
			best = mode;
			best_rank = rank;
		}
	}
	return best;
}

static double smallest_area(const drmModeConnector *connector) {
	double smallest = INFINITY;
	for (int i = 0; i < connector->count_modes; i++) {
		smallest = fmin(smallest, area(&connector->modes[i]));
	}
	return smallest;
}

double choose_pixel_budget(double power, int screen_count) {
	return power * PIXELS_PER_POWER / screen_count;
}

const drmModeModeInfo *choose_mode(
	const drmModeConnector *connector, const struct display_config *config, double budget) {
	const drmModeModeInfo *mode = best_mode(connector, config, budget, INFINITY);
	if (!mode || config->pixels_max <= 0 || area(mode) <= config->pixels_max) {
		return mode;
	}
	double limit = fmax(config->pixels_max, smallest_area(connector));
	return best_mode(connector, &(struct display_config){0}, fmin(budget, limit), limit);
}

int choose_crtc(uint32_t possible, uint32_t current) {
	/* Keeping the current one can spare the display a resynchronisation. */
	return ffs((int)((possible & current) ? possible & current : possible)) - 1;
}

/*
 * Finds `screen` a CRTC, moving other screens to CRTCs that suit them as well. This is a
 * breadth-first search for a free CRTC. For each screen that it reaches, `waiter` holds the screen
 * that wants its CRTC.
 */
static void assign_crtc(
	const struct crtc_claim claims[SCREENS_MAX], int chosen[SCREENS_MAX], int screen) {
	uint32_t taken = 0, reached = 0;
	for (int i = 0; i < SCREENS_MAX; i++) {
		taken |= chosen[i] >= 0 ? 1U << chosen[i] : 0;
	}
	int queue[SCREENS_MAX] = {screen}, waiter[SCREENS_MAX], length = 1;
	waiter[screen] = -1;
	for (int next = 0; next < length; next++) {
		int mover = queue[next];
		int crtc = choose_crtc(claims[mover].possible & ~taken, claims[mover].current);
		if (crtc >= 0) {
			for (; mover >= 0; mover = waiter[mover]) {
				int left = chosen[mover];
				chosen[mover] = crtc;
				crtc = left;
			}
			return;
		}
		for (int i = 0; i < SCREENS_MAX; i++) {
			if (chosen[i] >= 0 && (claims[mover].possible & ~reached & (1U << chosen[i]))) {
				reached |= 1U << chosen[i];
				waiter[i] = mover;
				queue[length++] = i;
			}
		}
	}
}

void choose_crtcs(const struct crtc_claim claims[SCREENS_MAX], int chosen[SCREENS_MAX]) {
	for (int i = 0; i < SCREENS_MAX; i++) {
		chosen[i] = -1;
	}
	for (int need = CRTC_KEPT; need >= CRTC_LATER; need--) {
		for (int i = 0; i < SCREENS_MAX; i++) {
			if ((int)claims[i].need == need) {
				assign_crtc(claims, chosen, i);
			}
		}
	}
}

/* Even, since some scalers fetch pixels in pairs. */
static int source_side(int full, double share) {
	return 2 * (int)ceil(full * share / 2 - 1e-6);
}

struct screen_size choose_source(struct screen_size full, double share) {
	if (!(share <= SOURCE_SHARE_MAX)) {
		return full;
	}
	share = fmax(share, SOURCE_SHARE_MIN);
	struct screen_size source = {source_side(full.width, share), source_side(full.height, share)};
	return source.width < SOURCE_SIDE_MIN || source.height < SOURCE_SIDE_MIN ? full : source;
}
