// Package rundir finds the user's private folder for sockets without the environment, which editors and hooks often lack.
package rundir
