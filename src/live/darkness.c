#define LOG_MODULE "play"
#include "live/darkness.h"

#include <stdio.h>

#include "base/json.h"
#include "base/log.h"
#include "display/projection.h"
#include "live/aligning.h"
#include "live/state.h"

/* A share of the light at which white is about 7 of 255 on the screen. */
#define LIGHT_MIN 0.002
/* So that a pulse or a short fade through black is not news. */
#define LASTING NS_PER_SECOND

static const struct {
	const char *name, *fix;
} causes[] = {
	[DARK_CLOSED] = {"closed", NULL},
	[DARK_NO_DISPLAY] = {"display",
		"check the display and its cable; `throng list displays` shows what is connected"},
	[DARK_SCREEN] = {"screen",
		"check that screen and its cable; `throng list displays` shows what is connected"},
	[DARK_CONSOLE] = {"console", "switch back to its console; the service's is Ctrl+Alt+F1"},
	[DARK_BLACKOUT] = {"blackout", "run `throng ctl blackout off`"},
	[DARK_MASTER] = {"master", "run `throng ctl set master.brightness 1`"},
	[DARK_PROJECTION] = {"projection",
		"change its `mask` or `brightness`, under `display` in the playlist"},
	[DARK_FADE] = {"fade", NULL},
	[DARK_BRIGHTNESS] = {"brightness",
		"run `throng ctl reset`, or raise `brightness` in the playlist"},
	[DARK_PRESET] = {"preset", "run `throng ctl reset` or `throng ctl next`, or change the preset"},
};

static bool hides_everything(const struct projection *projection) {
	if (projection->brightness < LIGHT_MIN) {
		return true;
	}
	const struct image *mask = &projection->mask;
	for (int i = 0; mask->pixels && i < mask->width * mask->height; i++) {
		if (mask->pixels[i] < UINT8_MAX) {
			return false;
		}
	}
	return mask->pixels != NULL;
}

static void reload(struct live *live) {
	const struct display_config *display = &live->show->display;
	live->darkness.hidden_screen = 0;
	for (int i = display_screen_count(display); i > 0; i--) {
		const struct projection *projection = display_screen(display, i - 1).projection;
		if (projection && hides_everything(projection)) {
			live->darkness.hidden_screen = i;
		}
	}
}

static bool start(struct live *live) {
	reload(live);
	return true;
}

static enum dark_cause find_dimming(const struct live *live) {
	double master = control_masters(player_control(live->player))->light;
	struct player_light light = player_light(live->player);
	if (master < LIGHT_MIN) {
		return DARK_MASTER;
	}
	if (light.preset && master * light.brightness < LIGHT_MIN) {
		struct sequencer_view view = sequencer_view(player_sequencer(live->player));
		return view.fading && view.transition == TRANSITION_BLACK ? DARK_FADE : DARK_BRIGHTNESS;
	}
	bool blank = light.health != HEALTH_GOOD && light.health != HEALTH_FROZEN;
	return light.preset && blank ? DARK_PRESET : DARK_NOT;
}

enum dark_cause darkness_cause(const struct live *live) {
	static const enum dark_cause pauses[] = {
		[OUTPUT_WAITING] = DARK_NO_DISPLAY,
		[OUTPUT_ASLEEP] = DARK_CLOSED,
		[OUTPUT_OTHER_CONSOLE] = DARK_CONSOLE,
	};
	const struct darkness *darkness = &live->darkness;
	if (live->pause != OUTPUT_PLAYING) {
		return pauses[live->pause];
	}
	const struct aligner *aligner = aligning_now(live);
	if (!aligner || aligner->pattern.kind == PATTERN_NONE) {
		if (control_masters(player_control(live->player))->blackout) {
			return DARK_BLACKOUT;
		}
		if (darkness->lasted) {
			return darkness->dimmed;
		}
		if (darkness->hidden_screen) {
			return DARK_PROJECTION;
		}
	}
	return screens_problem(live) ? DARK_SCREEN : DARK_NOT;
}

const char *darkness_describe(const struct live *live, char text[DARKNESS_TEXT_MAX]) {
	const size_t size = DARKNESS_TEXT_MAX;
	const char *preset = player_preset(live->player)->name;
	switch (darkness_cause(live)) {
	case DARK_NOT:
		text[0] = '\0';
		break;
	case DARK_CLOSED:
		snprintf(text, size, "the show is closed; %s", live->timetable.reopening);
		break;
	case DARK_NO_DISPLAY:
		snprintf(text, size, "%s", live->pause_cause);
		break;
	case DARK_SCREEN:
		snprintf(text, size, "%s", screens_problem(live));
		break;
	case DARK_CONSOLE:
		snprintf(text, size, "another console has the screen");
		break;
	case DARK_BLACKOUT:
		snprintf(text, size, "a blackout is on");
		break;
	case DARK_MASTER:
		snprintf(text, size, "master.brightness is turned down");
		break;
	case DARK_PROJECTION:
		snprintf(text, size, "the mask or brightness of screen %d hides all of its picture",
			live->darkness.hidden_screen);
		break;
	case DARK_FADE:
		snprintf(text, size, "a long fade from %s is passing through black", preset);
		break;
	case DARK_BRIGHTNESS:
		snprintf(text, size, "the brightness of %s is turned down", preset);
		break;
	case DARK_PRESET:
		snprintf(text, size, "preset %s draws nothing that can be seen", preset);
		break;
	}
	return text;
}

static void follow_dimming(struct live *live, int64_t now) {
	struct darkness *darkness = &live->darkness;
	bool blackout = control_masters(player_control(live->player))->blackout;
	enum dark_cause dimmed = blackout ? DARK_NOT : find_dimming(live);
	if (darkness->dimmed == DARK_NOT) {
		darkness->dimmed_since = now;
	}
	darkness->dimmed = dimmed;
	darkness->lasted = dimmed != DARK_NOT && now - darkness->dimmed_since >= LASTING;
}

static void shown(struct live *live, int64_t now) {
	follow_dimming(live, now);
	enum dark_cause cause = darkness_cause(live), before = live->darkness.logged;
	if (cause == before) {
		return;
	}
	live->darkness.logged = cause;
	char text[DARKNESS_TEXT_MAX];
	if (cause >= DARK_CONSOLE) {
		log_warning("the screen is dark: %s", darkness_describe(live, text));
	} else if (cause == DARK_NOT && before >= DARK_CONSOLE) {
		log_info("the picture is back");
	}
}

static void status(struct live *live, json_t *object) {
	enum dark_cause cause = darkness_cause(live);
	char text[DARKNESS_TEXT_MAX];
	json_object_set_new(object, "dark",
		cause == DARK_NOT ? json_null()
						  : json_pack("{ss so so}", "cause", causes[cause].name, "message",
								text_to_json(darkness_describe(live, text)), "fix",
								text_to_json(causes[cause].fix)));
}

const struct part darkness_part = {
	.start = start, .reload = reload, .shown = shown, .status = status};
