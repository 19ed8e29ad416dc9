/* Sends systemd its notifications: readiness, the status line and the watchdog's feeds. */
#define LOG_MODULE "play"
#include "live/watchdog/service.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-daemon.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/utf8.h"

/* How often the watchdog is fed within its timeout. */
#define WATCHDOG_FEEDS 4
/* Enough to compile one preset's shaders on the slowest machine, with no cache. */
#define PREPARING_TIMEOUT (300 * NS_PER_SECOND)

bool service_is_present(void) {
	return getenv("NOTIFY_SOCKET") != NULL;
}

void service_init(struct service *service) {
	*service = (struct service){0};
	uint64_t timeout_us = 0;
	if (sd_watchdog_enabled(0, &timeout_us) > 0) {
		service->timeout = (int64_t)timeout_us * NS_PER_US;
	}
}

void service_finish(struct service *service) {
	service->timeout = 0;
	sd_notify(0, "STOPPING=1");
}

void service_set_status(struct service *service, const char *text) {
	if (strncmp(text, service->status, sizeof(service->status) - 1) == 0) {
		return;
	}
	snprintf(service->status, sizeof(service->status), "%s", text);
	log_debug("%s", text);
	/* A line feed would start another assignment, and systemd drops a status that is not UTF-8. */
	char message[sizeof("STATUS=") + SERVICE_STATUS_MAX];
	snprintf(message, sizeof(message), "STATUS=%s", service->status);
	utf8_make_printable(message);
	sd_notify(0, message);
}

void service_alive(struct service *service, int64_t now) {
	if (!service->ready) {
		service->ready = true;
		sd_notify(0, "READY=1");
	}
	if (service->timeout && now >= service->next_feed) {
		service->next_feed = now + service->timeout / WATCHDOG_FEEDS;
		sd_notify(0, "WATCHDOG=1");
	}
}

void service_set_preparing(struct service *service, bool preparing) {
	/* Until the service is ready, systemd goes by its start timeout. */
	if (service->timeout && service->ready && service->timeout < PREPARING_TIMEOUT) {
		int64_t timeout = preparing ? PREPARING_TIMEOUT : service->timeout;
		sd_notifyf(0, "WATCHDOG_USEC=%jd\nWATCHDOG=1", (intmax_t)(timeout / NS_PER_US));
	}
	if (preparing && service->ready) {
		service_set_status(service, "Preparing the shaders");
	}
}

void service_note_progress(const struct service *service) {
	if (service->timeout && service->ready) {
		sd_notify(0, "WATCHDOG=1");
	}
}
