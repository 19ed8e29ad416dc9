/*
 * The output on a bare display. Every event leads to the one function kms_update, which looks at
 * how things are now, so the order in which events came, or the loss of one, does not matter.
 */
#define LOG_MODULE "kms"
#include "output/kms/kms.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "output/console.h"
#include "output/kms/hotplug.h"

/* Contacts bounce, and a television drops the line for a moment whenever it changes its EDID. */
#define SETTLE_DELAY (400 * NS_PER_MS)
/* A projector may never signal that it is on, and no event says that a master has let go. */
#define RETRY_INTERVAL NS_PER_SECOND
#define BUSY_RETRY_INTERVAL (500 * NS_PER_MS)

void kms_report(struct kms *kms, enum log_level level, const char *text) {
	if (news_is_fresh(&kms->news, text, clock_now())) {
		log_write(level, LOG_MODULE, 0, "%s", text);
	}
}

/* Logs the problem, and returns whether it is one to wait out. */
static bool can_wait(struct kms *kms, const struct problem *problem) {
	if (problem->kind == PROBLEM_BROKEN || (!kms->patient && problem->kind != PROBLEM_UNPLUGGED)) {
		log_error("%s", problem->text);
		return false;
	}
	char text[PROBLEM_TEXT_MAX + 16];
	snprintf(text, sizeof(text), "waiting: %s", problem->text);
	kms_report(kms, LOG_LEVEL_WARNING, text);
	return true;
}

static void on_leave(void *data) {
	struct kms *kms = data;
	kms->came_forward = true;
	kms->away = true;
	flip_forget_signal(kms);
	card_drop_master(&kms->card);
	output_pause(&kms->output, OUTPUT_OTHER_CONSOLE, NULL);
}

static void on_enter(void *data) {
	struct kms *kms = data;
	kms->away = false;
	output_update_at(&kms->output, clock_now());
}

/*
 * False until our console is in front. It is asked for only once the card is ours and the show has
 * loaded: neither a desktop nor someone mending a player that keeps failing should lose the screen.
 */
static bool come_forward(struct kms *kms) {
	struct console *console = kms->output.info.console;
	if (console && !kms->came_forward && kms->card.master) {
		kms->came_forward = true;
		if (!console_bring_forward(console)) {
			on_leave(kms);
		}
	}
	return !kms->away;
}

static void wait_for(struct kms *kms, const struct problem *problem) {
	if (!can_wait(kms, problem)) {
		output_fail(&kms->output);
		return;
	}
	memset(kms->refusals, 0, sizeof(kms->refusals));
	/*
	 * The kernel holds on to a dead link until then, and a display wakes to a fresh signal. Before
	 * the first picture, though, someone may be reading the message on another screen.
	 */
	if (kms->has_shown && kms->card.master) {
		flip_switch_off(kms);
	}
	if (come_forward(kms)) {
		char why[OUTPUT_WHY_MAX];
		problem_summarise(problem, why, sizeof(why));
		output_pause(&kms->output, OUTPUT_WAITING, why);
		output_update_at(&kms->output,
			clock_now() + (problem->kind == PROBLEM_BUSY ? BUSY_RETRY_INTERVAL : RETRY_INTERVAL));
	}
}

/* Once the card is ours no display is probed, since that alone wakes some. */
static void go_to_sleep(struct kms *kms) {
	struct problem problem;
	if (kms->card.fd < 0 || !card_take_master(&kms->card, NULL)) {
		connect_card(kms, &problem);
	}
	if (!come_forward(kms)) {
		return;
	}
	if (kms->card.master) {
		flip_switch_off(kms);
	} else {
		output_update_at(&kms->output, clock_now() + RETRY_INTERVAL);
	}
	output_pause(&kms->output, OUTPUT_ASLEEP, NULL);
}

static void report_picture(struct kms *kms) {
	const struct output_info *info = &kms->output.info;
	char text[32 + SCREENS_MAX * sizeof(info->screens[0].name)] = "the picture is on";
	const char *comma = "";
	for (int i = 0; i < info->screen_count; i++) {
		if (info->screens[i].size.width) {
			size_t used = strlen(text);
			snprintf(text + used, sizeof(text) - used, "%s %s", comma, info->screens[i].name);
			comma = ",";
		}
	}
	kms_report(kms, LOG_LEVEL_INFO, text);
}

static void play(struct kms *kms) {
	struct output *output = &kms->output;
	if (!output_attach(output)) {
		return;
	}
	if (output->asleep) {
		go_to_sleep(kms);
	} else if (come_forward(kms)) {
		/* Whatever was logged last, it is news again if it recurs. */
		if (output->pause != OUTPUT_PLAYING && kms->news.last[0]) {
			report_picture(kms);
		}
		output_pause(output, OUTPUT_PLAYING, NULL);
	}
}

static bool drop_card_if_gone(struct kms *kms) {
	if (kms->card.fd < 0 || !card_is_gone(&kms->card)) {
		return false;
	}
	char text[CARD_PATH_MAX + 16];
	snprintf(text, sizeof(text), "%s has gone away", kms->card.path);
	kms_report(kms, LOG_LEVEL_WARNING, text);
	if (kms->output.pause == OUTPUT_PLAYING) {
		output_pause(&kms->output, OUTPUT_WAITING, text);
	}
	connect_close(kms);
	return true;
}

static void kms_update(struct output *output) {
	struct kms *kms = (struct kms *)output;
	drop_card_if_gone(kms);
	kms->update_after_flip = kms->cadence.under_way;
	if (kms->update_after_flip || kms->away) {
		return;
	}
	struct problem problem;
	if (output->asleep) {
		go_to_sleep(kms);
	} else if (connect_display(kms, &problem)) {
		play(kms);
	} else if (drop_card_if_gone(kms)) {
		/* That, and not the driver, is why it failed. */
		output_update_at(output, clock_now());
	} else {
		wait_for(kms, &problem);
	}
}

/* A screen that was given up on may have a new display, or be asked for what it can do. */
static void forgive_screens(struct kms *kms) {
	for (int i = 0; i < SCREENS_MAX; i++) {
		if (kms->refusals[i] >= REFUSALS_MAX) {
			kms->refusals[i] = 0;
		}
	}
}

static void on_hotplug(void *data) {
	forgive_screens(data);
	output_update_at(data, clock_now() + SETTLE_DELAY);
}

static void kms_configure(struct output *output, const struct display_config *config) {
	struct kms *kms = (struct kms *)output;
	struct request request = request_from(config);
	if (request_same(&request, &kms->wanted)) {
		return;
	}
	/* Until something has been shown there is nothing to fall back on. */
	if (!kms->has_shown) {
		kms->proven = request;
	}
	kms->wanted = request;
	forgive_screens(kms);
	output_update_at(output, clock_now());
}

static void kms_destroy(struct output *output) {
	struct kms *kms = (struct kms *)output;
	hotplug_destroy(kms->hotplug);
	connect_close(kms);
	/* Last, because the kernel puts its text back only on a card that has no master. */
	console_destroy(output->info.console);
	output_finish(output);
	free(kms);
}

static const struct output_impl kms_impl = {
	.update = kms_update,
	.draw = flip_draw,
	.submit = flip_submit,
	.configure = kms_configure,
	.destroy = kms_destroy,
};

static bool kms_init(struct kms *kms) {
	if (!output_init(&kms->output, &kms_impl, kms->loop)) {
		return false;
	}
	/* Before the console is taken, so that someone sitting at it can read the answer. */
	struct problem problem;
	if (!kms->patient && !connect_card(kms, &problem) && !can_wait(kms, &problem)) {
		return false;
	}
	kms->output.info.on_screen = true;
	kms->output.info.console = console_create(kms->loop, kms->patient,
		(struct console_listener){.leave = on_leave, .enter = on_enter, .data = kms});
	kms->hotplug = hotplug_create(kms->loop, on_hotplug, &kms->output);
	return kms->hotplug != NULL;
}

struct output *output_create_kms(
	sd_event *loop, const struct display_config *config, bool patient) {
	struct kms *kms = malloc(sizeof(*kms));
	if (!kms) {
		log_errno("cannot create the output");
		return NULL;
	}
	struct request request = request_from(config);
	*kms = (struct kms){
		.loop = loop,
		.patient = patient,
		.wanted = request,
		.proven = request,
		.card.fd = -1,
		.pacing = -1,
	};
	if (!kms_init(kms)) {
		kms_destroy(&kms->output);
		return NULL;
	}
	return &kms->output;
}
