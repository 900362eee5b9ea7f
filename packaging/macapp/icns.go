package main

import (
	"bytes"
	"encoding/binary"
	"image/png"

	"earshot/assets"
)

// Each type of entry holds a PNG of one size. The Finder scales for the others.
var iconSizes = []struct {
	kind   string
	pixels int
}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic09", 512}}

func icns() []byte {
	var entries []byte
	for _, size := range iconSizes {
		var file bytes.Buffer
		_ = png.Encode(&file, assets.MacIcon(size.pixels)) // a buffer takes every write
		entries = append(entries, chunk(size.kind, file.Bytes())...)
	}
	return chunk("icns", entries)
}

// chunk's length counts its own eight bytes of header.
func chunk(kind string, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
}
