//go:build cgo

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "relay_linux.h"

// Each device has a thread of its own.
static __thread struct relay *own;

static int64_t microseconds(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static void send_whole_frames(struct relay *r) {
	int remainder = r->held % r->frame;
	char *at = (char *)r->samples, *end = (char *)(r->samples + r->held - remainder);
	while (at < end) {
		ssize_t count = write(r->pipe, at, end - at);
		if (count < 0 && errno != EINTR) break;
		if (count > 0) at += count;
	}
	memmove(r->samples, end, remainder * sizeof *r->samples);
	r->held = remainder;
}

static void hold(struct relay *r, const int16_t *samples, int count) {
	while (count > 0) {
		int piece = count < relay_capacity - r->held ? count : relay_capacity - r->held;
		memcpy(r->samples + r->held, samples, piece * sizeof *samples);
		samples += piece, count -= piece, r->held += piece;
		if (r->held == relay_capacity) send_whole_frames(r);
	}
}

static int hurried(struct relay *r, int wait_ms) { return poll(&(struct pollfd){r->hurry, POLLIN}, 1, wait_ms) > 0; }

void relay_take(struct relay *r, const int16_t *samples, int count) {
	own = r;
	// A backlog comes in one burst. Samples that were waited for are fresh, so there is none behind them.
	int fresh = microseconds() - r->returned > 1000;
	hold(r, samples, count);
	if (fresh) r->rested = 0;
	if (!r->rested) send_whole_frames(r);
	// It rests no longer than it has read, so it cannot fall behind.
	if (r->owed > 0) r->owed -= count;
	if (fresh && r->owed <= 0) {
		r->owed = r->rest_samples;
		if ((r->rested = !hurried(r, 0))) hurried(r, r->rest_ms);
	}
	r->returned = microseconds();
}

void __real_goDataCallback(void *device, void *out, void *in, uint32_t count);

// The linker sends malgo's calls into Go through here.
void __wrap_goDataCallback(void *device, void *out, void *in, uint32_t count) {
	if (own) {
		relay_take(own, in, count);
	} else {
		__real_goDataCallback(device, out, in, count);
	}
}
