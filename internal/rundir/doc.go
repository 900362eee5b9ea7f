// Package rundir finds the user's private runtime folder, which holds sockets and the mirror of unsent drafts.
package rundir
