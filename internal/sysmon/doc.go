// Package sysmon slows the Go runtime's monitor thread in the tray, on Linux. Importing it is all that is needed.
//
// After each audio callback that thread polls every 20 µs for 10 ms, which was half of a call's processor time.
// The runtime has no setting for it, but the kernel may let one thread's timers run late.
package sysmon
