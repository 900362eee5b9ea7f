package wav

import (
	"encoding/binary"
	"io"

	"earshot/internal/audio"
)

// Write encodes pcm as a mono 16-bit WAV file.
func Write(w io.Writer, pcm []int16, rate int) error {
	const headerBytes = 44
	size := 2 * len(pcm)
	order := binary.LittleEndian
	layout := format{Encoding: encodingInteger, Channels: 1, Rate: uint32(rate), BytesPerSecond: uint32(2 * rate), FrameBytes: 2, Bits: 16}

	file := append(make([]byte, 0, headerBytes+size), "RIFF"...)
	file = order.AppendUint32(file, uint32(headerBytes-8+size))
	file = order.AppendUint32(append(file, "WAVEfmt "...), uint32(binary.Size(layout)))
	file, err := binary.Append(file, order, layout)
	if err != nil {
		return err
	}
	file = order.AppendUint32(append(file, "data"...), uint32(size))
	_, err = w.Write(audio.AppendBytes(file, pcm))
	return err
}
