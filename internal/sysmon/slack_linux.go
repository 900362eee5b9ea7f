//go:build cgo

package sysmon

/*
#cgo LDFLAGS: -Wl,--wrap=pthread_create
#include <pthread.h>
#include <sys/prctl.h>

enum { monitor_slack_ns = 20000000 };

static int usual_slack_ns; // 0 outside the tray
static int monitor_started;

// Only the tray has no arguments. A proxy or a terminal wrapper needs the monitor to be prompt.
__attribute__((constructor)) static void note_tray(int argc) {
	if (argc == 1) usual_slack_ns = prctl(PR_GET_TIMERSLACK);
}

static int slowed(void) { return usual_slack_ns > 0; }

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument);

// A thread inherits its creator's slack. The monitor is the runtime's first thread, and creates others itself.
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
	if (!slowed()) return __real_pthread_create(thread, attributes, run, argument);
	int own = prctl(PR_GET_TIMERSLACK);
	prctl(PR_SET_TIMERSLACK, __atomic_exchange_n(&monitor_started, 1, __ATOMIC_RELAXED) ? usual_slack_ns : monitor_slack_ns);
	int failure = __real_pthread_create(thread, attributes, run, argument);
	prctl(PR_SET_TIMERSLACK, own);
	return failure;
}
*/
import "C"

func inTray() bool { return C.slowed() != 0 }
