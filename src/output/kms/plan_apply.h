/* Makes the KMS output's screens match a plan. */
#pragma once

#include "output/kms/plan.h"

/*
 * Takes over the plan's buffers. A screen whose pipeline stays the same plays on undisturbed. The
 * listener is paused or detached only if the change needs it.
 */
void plan_apply(struct kms *kms, const struct display_plan *plan);
