/* The checks that `throng doctor` runs. They change nothing, so a running show is not disturbed. */
#pragma once

#include "doctor/findings.h"

void doctor_check_playlist(struct doctor *doctor);
void doctor_check_service(struct doctor *doctor);
void doctor_check_picture(struct doctor *doctor);
void doctor_check_gpu(struct doctor *doctor);
void doctor_check_display(struct doctor *doctor);
void doctor_check_master(struct doctor *doctor);
void doctor_check_permissions(struct doctor *doctor);
void doctor_check_sequencer(struct doctor *doctor);
void doctor_check_clock(struct doctor *doctor);
