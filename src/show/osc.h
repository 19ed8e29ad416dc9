#pragma once

/* Accepted and kept, but nothing listens yet. */
struct osc_config {
	int port; /* 0 when off */
	const char *bind;
};
