/* The checks behind `throng doctor`. They only look: a running show does not notice them. */
#pragma once

#include <jansson.h>

#include "cli/cli.h"
#include "live/service.h"
#include "output/kms/choose.h"

#define SERVICE_USER "throng"

enum verdict {
	VERDICT_OK,
	VERDICT_WARNING, /* a show will play, with something missing */
	VERDICT_FAILED,
};

struct doctor {
	json_t *findings;
	const char *check; /* the name of the one that is running */
	bool failed;

	/* Earlier checks leave these for later ones. */
	struct show *show; /* NULL if the playlist is bad */
	bool is_system_playlist;
	char card[CARD_PATH_MAX]; /* the one to play on, or failing that any; "" if there is none */
	bool service_has_display;
	char service_status[SERVICE_STATUS_MAX]; /* "" unless the service is running */
	char dark[SERVICE_STATUS_MAX]; /* why a running player's screen is dark, or "" */
	double gpu_power; /* 0 if there is no GPU */
};

/* Adds a finding to the running check. `fix` may be NULL for VERDICT_OK alone. */
void doctor_report(struct doctor *doctor, enum verdict verdict, const char *fix, const char *format,
	...) __attribute__((format(printf, 4, 5)));

void doctor_check_service(struct doctor *doctor);
void doctor_check_picture(struct doctor *doctor);
void doctor_check_gpu(struct doctor *doctor);
void doctor_check_display(struct doctor *doctor);
void doctor_check_master(struct doctor *doctor);
void doctor_check_permissions(struct doctor *doctor);
void doctor_check_sequencer(struct doctor *doctor);
void doctor_check_clock(struct doctor *doctor);
