// Package sdkcheck holds our adapters and test servers against the vendors' own SDKs, so that the two
// cannot agree on one mistake. It is a module of its own to keep those SDKs out of Earshot's build.
package sdkcheck
