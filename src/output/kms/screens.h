/* Changes the state of the screens in use, and reports that state to the output's listener. */
#pragma once

#include "output/kms/state.h"

/* Reads the page-flip events, and marks their frames as shown. False if the card cannot be read. */
bool screens_read_flips(struct kms *kms);
/* Releases one of the screen's frames, which will never be shown. The frame may be empty. */
void screen_discard_frame(struct kms *kms, struct screen *screen, struct scanout_frame *frame);

/* After each of these, the next frame sets the mode. The first two stop the signal, and block. */
void screen_switch_off(struct kms *kms, struct screen *screen);
void screens_switch_off(struct kms *kms);
void screens_forget_signal(struct kms *kms);

/* Stops the screen's signal and frees its slot. */
void screen_release(struct kms *kms, struct screen *screen);

/*
 * Stops using the display's scaler after a call has failed with `errno`. Returns false, and keeps
 * the scaler, if that error is about the card as a whole.
 */
bool screen_give_up_scaler(struct screen *screen);

/* The pipelines of the other screens that are on. */
struct pipelines screens_others_on(const struct kms *kms, const struct screen *screen);

/* Copies the screens' sizes, rates and names into output_info. */
void screens_publish(struct kms *kms);
/* Records why screen `index` shows nothing, or with NULL that it shows again. Logs each change. */
void screens_report(struct kms *kms, int index, const struct problem *problem);
