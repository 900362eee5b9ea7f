// Package macos is Earshot's way into Objective-C and Apple's C libraries, without cgo.
//
// AppKit belongs to the main thread. Main gives that thread to it, and Do and Post run functions there.
// Objects may be used only within those functions and within AppKit's own callbacks, which have an autorelease pool.
package macos
