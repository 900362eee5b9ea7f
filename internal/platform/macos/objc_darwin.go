package macos

import (
	"strings"

	"github.com/ebitengine/purego/objc"
)

// Object is an Objective-C object or class. A message to Nil does nothing and returns Nil.
type Object objc.ID

// Nil stands in for Go's nil, which purego cannot pass.
const Nil Object = 0

// Class is Nil until the class's framework is loaded.
func Class(name string) Object { return Object(objc.GetClass(name)) }

// Send is for methods that return an object or nothing.
func (o Object) Send(selector string, args ...any) Object {
	return Object(objc.ID(o).Send(objc.RegisterName(selector), args...))
}

// Get is for methods that return anything else. T must have the C type's width.
func Get[T any](o Object, selector string, args ...any) T {
	return objc.Send[T](objc.ID(o), objc.RegisterName(selector), args...)
}

// Items lists an NSArray.
func (o Object) Items() []Object {
	items := make([]Object, Get[uint](o, "count"))
	for i := range items {
		items[i] = o.Send("objectAtIndex:", i)
	}
	return items
}

// Entry looks a key up in an NSDictionary.
func (o Object) Entry(key string) Object { return o.Send("objectForKey:", String(key)) }

// String makes an autoreleased NSString.
func String(text string) Object {
	const utf8 = 4 // NSUTF8StringEncoding
	valid := []byte(strings.ToValidUTF8(text, "\ufffd"))
	return Class("NSString").Send("alloc").Send("initWithBytes:length:encoding:", valid, len(valid), utf8).Send("autorelease")
}

// Method pairs a selector with a function whose first two parameters are an objc.ID and an objc.SEL.
func Method(selector string, function any) objc.MethodDef {
	return objc.MethodDef{Cmd: objc.RegisterName(selector), Fn: function}
}

// Subclass defines a class for good, so call it once for a name. It panics on a mistake in the program.
func Subclass(name, parent string, methods ...objc.MethodDef) Object {
	class, err := objc.RegisterClass(name, objc.GetClass(parent), nil, nil, methods)
	if err != nil {
		panic(err)
	}
	return Object(class)
}
