#define LOG_MODULE "kms"
#include "output/kms/state.h"

#include "base/clock.h"

struct flip_queue *screen_queue(struct kms *kms, const struct screen *screen) {
	return &kms->cadence.queues[screen - kms->screens];
}

void kms_report(struct kms *kms, enum log_level level, const char *text) {
	if (log_filter_allows(&kms->log_filter, text, clock_now())) {
		log_write(level, LOG_MODULE, 0, "%s", text);
	}
}
