/* The FNV-1a hash, for noticing that an EDID or a connector's status has changed. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t hash_add(uint64_t hash, const void *bytes, size_t size) {
	for (size_t i = 0; i < size; i++) {
		hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
	}
	return hash;
}
