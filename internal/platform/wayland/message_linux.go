package wayland

import (
	"encoding/binary"
	"fmt"
	"os"
	"strings"
)

const (
	wordSize   = 4
	headerSize = 2 * wordSize
)

var order = binary.NativeEndian

// Object is the id of a protocol object. Zero is none.
type Object uint32

// Event is one message from the compositor. Each method reads the next argument, or zero if there is none.
type Event struct {
	Opcode uint16
	body   []byte
	conn   *Conn
}

func (e *Event) take(size int) []byte {
	size = min(size, len(e.body))
	taken := e.body[:size]
	e.body = e.body[size:]
	return taken
}

// Uint reads an unsigned number.
func (e *Event) Uint() uint32 {
	if word := e.take(wordSize); len(word) == wordSize {
		return order.Uint32(word)
	}
	return 0
}

// Int reads a signed number.
func (e *Event) Int() int { return int(int32(e.Uint())) }

// Fixed reads a fraction.
func (e *Event) Fixed() float64 { return float64(e.Int()) / 256 }

// Text reads a string.
func (e *Event) Text() string {
	return strings.TrimRight(string(e.take(padded(int(uint16(e.Uint()))))), "\x00")
}

// Uints reads an array of unsigned numbers.
func (e *Event) Uints() (numbers []uint32) {
	for range min(int(e.Uint()), len(e.body)) / wordSize {
		numbers = append(numbers, e.Uint())
	}
	return numbers
}

// File reads a descriptor, which the caller must close. It is negative if none came.
func (e *Event) File() int {
	if len(e.conn.files) == 0 {
		return -1
	}
	file := e.conn.files[0]
	e.conn.files = e.conn.files[1:]
	return file
}

func padded(size int) int { return (size + wordSize - 1) &^ (wordSize - 1) }

func encode(to Object, opcode uint16, args []any) (message []byte, files []int) {
	message = make([]byte, headerSize)
	for _, arg := range args {
		switch arg := arg.(type) {
		case Object:
			message = order.AppendUint32(message, uint32(arg))
		case uint32:
			message = order.AppendUint32(message, arg)
		case int:
			message = order.AppendUint32(message, uint32(arg))
		case string:
			message = append(order.AppendUint32(message, uint32(len(arg)+1)), arg...)
			message = append(message, make([]byte, padded(len(arg)+1)-len(arg))...)
		case *os.File:
			files = append(files, int(arg.Fd()))
		default:
			panic(fmt.Sprintf("wayland: an argument of type %T", arg))
		}
	}
	order.PutUint32(message, uint32(to))
	order.PutUint32(message[wordSize:], uint32(len(message))<<16|uint32(opcode))
	return message, files
}
