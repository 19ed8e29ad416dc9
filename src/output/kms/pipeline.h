/*
 * The KMS objects that drive one display: a connector, a CRTC and a plane, with their mode and RGB
 * range.
 */
#pragma once

#include "output/kms/card.h"

struct pipeline {
	char name[32]; /* the connector's */
	uint32_t connector, crtc;
	uint32_t plane; /* the CRTC's primary plane, or 0 if the driver does not say */
	struct {
		uint32_t fb, src_w, src_h;
	} plane_properties; /* looked up once, since every atomic flip needs them */
	drmModeModeInfo mode;
	struct property range; /* the connector's Broadcast RGB, and the value to give it */
	struct property depth; /* likewise its "max bpc" */
	int orientation; /* see orientation.h */
	uint64_t identity; /* a hash of the display's EDID */
};

struct pipelines {
	const struct pipeline *items[SCREENS_MAX];
	int count;
};

/* Whether any of the pipelines has this connector, CRTC or plane. Ids are unique within a card. */
bool pipelines_use(const struct pipelines *pipelines, uint32_t object);

/*
 * Gives each of `ports` a CRTC of its own, or 0. Each entry is NULL or a port of this card, usable
 * or not. A port that has a pipeline among the `kept` keeps its CRTC.
 */
void pipeline_share_crtcs(const struct card *card, const struct port *const ports[SCREENS_MAX],
	const struct pipelines *kept, uint32_t crtcs[SCREENS_MAX]);

/*
 * Returns the pipeline through `crtc` to the usable `port`, on a plane that none of the `others`
 * has. Changes nothing on the screen. If the display lacks the mode, its best mode is used, so that
 * a replacement display still shows a picture. `budget` is as for choose_mode.
 */
struct pipeline pipeline_find(const struct card *card, const struct port *port, uint32_t crtc,
	const struct display_config *config, double budget, const struct pipelines *others);

/* False if the display lacks the mode that `config` asks for. */
bool pipeline_has_mode(
	const struct port *port, const struct display_config *config, struct problem *problem);

/* Whether both pipelines drive the same display in the same way. */
bool pipeline_same(const struct pipeline *a, const struct pipeline *b);

/* Whether the driver has given up on the link, which only setting the mode afresh will mend. */
bool pipeline_is_broken(const struct card *card, const struct pipeline *pipeline);

static inline struct screen_size pipeline_size(const struct pipeline *pipeline) {
	return (struct screen_size){pipeline->mode.hdisplay, pipeline->mode.vdisplay};
}

/*
 * The GL row at which a picture of this size starts. It lies at the top of its buffer, and GL
 * counts rows from the bottom.
 */
static inline int pipeline_gl_bottom(const struct pipeline *pipeline, struct screen_size size) {
	return pipeline->mode.vdisplay - size.height;
}

/* Whether a picture of this size needs no scaler. */
static inline bool pipeline_is_filled(const struct pipeline *pipeline, struct screen_size size) {
	return size.width == pipeline->mode.hdisplay && size.height == pipeline->mode.vdisplay;
}
