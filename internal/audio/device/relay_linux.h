#include <stdint.h>

enum { relay_capacity = 8192 };

// The side of a relay that runs on the microphone's thread.
struct relay {
	int pipe;  // takes the samples, in whole frames
	int hurry; // is readable unless the thread may rest between batches
	int frame, rest_samples, rest_ms;

	int64_t returned; // from the last callback, in microseconds
	int rested;       // and is still reading what came meanwhile
	int owed;         // samples to read before the next rest
	int held;
	int16_t samples[relay_capacity];
};

// relay_take also has the calling thread's later callbacks come straight here.
void relay_take(struct relay *r, const int16_t *samples, int count);
