// Package sysmon keeps the Go runtime from waking threads for nothing in the tray, on Linux.
//
// After each audio callback the runtime's monitor thread polls every 20 µs for 10 ms, which was half of a call's
// processor time. The runtime has no setting for it, but the kernel may let one thread's timers run late.
package sysmon
