// Package xnu reads what the macOS kernel says about a process. The layouts are those of sys/proc_info.h,
// and are the same on both processors.
package xnu

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// Record is one kind of answer from proc_pidinfo or proc_pidfdinfo, and the text that we want from it.
type Record struct {
	Flavour, Size int32
	offset, room  int
}

var (
	// Folder is pvi_cdir.vip_path of a proc_vnodepathinfo.
	Folder = Record{Flavour: 9, Size: 2352, offset: 152, room: 1024}
	// File is pvip.vip_path of a vnode_fdinfowithpath.
	File = Record{Flavour: 2, Size: 1200, offset: 176, room: 1024}
	// Socket is the sun_path that a Unix socket is connected to, in a socket_fdinfo. Read it with Peer.
	Socket = Record{Flavour: 3, Size: 792, offset: 537, room: 104}
)

// Text is empty unless the answer is whole.
func (r Record) Text(answer []byte) string {
	if len(answer) != int(r.Size) {
		return ""
	}
	text, _, _ := bytes.Cut(answer[r.offset:r.offset+r.room], []byte{0})
	return string(text)
}

// Peer is empty for a socket of another family, and for the end that was accepted.
func Peer(answer []byte) string {
	const kindOffset, unixKind = 256, 3 // soi_kind, SOCKINFO_UN
	if path := Socket.Text(answer); path != "" && binary.LittleEndian.Uint32(answer[kindOffset:]) == unixKind {
		return path
	}
	return ""
}

// ListDescriptors is the flavour whose answer Sockets reads.
const ListDescriptors = 1

// Sockets picks the descriptors that are sockets from an array of proc_fdinfo.
func Sockets(answer []byte) (descriptors []int32) {
	const entrySize, socketType = 8, 2
	for entry := range slices.Chunk(answer, entrySize) {
		if len(entry) == entrySize && binary.LittleEndian.Uint32(entry[4:]) == socketType {
			descriptors = append(descriptors, int32(binary.LittleEndian.Uint32(entry)))
		}
	}
	return descriptors
}

// CommandLine reads kern.procargs2: a count, the program's path, padding, that many arguments, and the environment.
// args leaves out the program's name. The kernel withholds the environment of most of Apple's own programs.
func CommandLine(answer []byte) (args, environment []string) {
	if len(answer) < 4 {
		return nil, nil
	}
	_, rest, _ := strings.Cut(string(answer[4:]), "\x00")
	fields := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	count := min(max(int(binary.LittleEndian.Uint32(answer)), 1), len(fields))
	// A program that retitles itself, as Node does, leaves zeros where its arguments were.
	return fields[1:count], slices.DeleteFunc(slices.Clone(fields[count:]), func(field string) bool { return !strings.Contains(field, "=") })
}
