/* Converts ALSA sequencer messages to input events, and back. It opens no device. */
#pragma once

#include <alsa/asoundlib.h>

#include "input/event.h"

/* A program may send a whole NRPN as one message, which a cable would carry as four CCs. */
#define MIDI_DECODED_MAX 4

/*
 * Returns how many events the message makes, which lack a slot and a time. Other kinds of message
 * make none, nor do values that MIDI cannot carry but a program can send.
 */
int midi_decode(const snd_seq_event_t *message, struct event events[MIDI_DECODED_MAX]);

/* A message with no addresses. False unless the event is a CC or a note that MIDI can carry. */
bool midi_encode(const struct event *event, snd_seq_event_t *message);
