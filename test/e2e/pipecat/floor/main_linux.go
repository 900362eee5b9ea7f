//go:build cgo

// Floor copies the default microphone to an OpenAI Realtime server, and its replies to the default speaker.
// It shares no code with Earshot and does nothing else, so it shows what the devices and the wire cost by themselves.
package main

import (
	"bytes"
	"encoding/base64"
	"flag"
	"log"
	"net/http"
	"os"
	"sync"

	"github.com/gen2brain/malgo"
	"github.com/gorilla/websocket"
)

const rate = 24000

type event struct {
	Type  string `json:"type"`
	Audio []byte `json:"audio,omitempty"`
	Delta string `json:"delta,omitempty"`
}

func main() {
	endpoint := flag.String("endpoint", "", "the server's address; its key is in VOICELAB_KEY")
	input := flag.Uint("input", 10, "the microphone's period in milliseconds")
	output := flag.Uint("output", 10, "the speaker's buffer in milliseconds")
	flag.Parse()

	conn, response, err := websocket.DefaultDialer.Dial(*endpoint+"?model=gpt-realtime", http.Header{"Authorization": {"Bearer " + os.Getenv("VOICELAB_KEY")}})
	check(err)
	check(response.Body.Close())
	check(conn.WriteMessage(websocket.TextMessage, []byte(`{"type":"session.update","session":{"type":"realtime"}}`)))

	var mu sync.Mutex
	var reply bytes.Buffer
	open(malgo.Playback, *output, func(out, _ []byte, _ uint32) {
		mu.Lock()
		defer mu.Unlock()
		clear(out[copy(out, reply.Next(len(out))):])
	})
	open(malgo.Capture, *input, func(_, in []byte, _ uint32) {
		check(conn.WriteJSON(event{Type: "input_audio_buffer.append", Audio: in}))
	})
	for {
		var received event
		check(conn.ReadJSON(&received))
		mu.Lock()
		switch received.Type {
		case "response.output_audio.delta":
			pcm, err := base64.StdEncoding.DecodeString(received.Delta)
			check(err)
			reply.Write(pcm)
		case "input_audio_buffer.speech_started":
			reply.Reset()
		}
		mu.Unlock()
	}
}

func open(kind malgo.DeviceType, milliseconds uint, transfer malgo.DataProc) {
	server, err := malgo.InitContext([]malgo.Backend{malgo.BackendPulseaudio}, malgo.ContextConfig{}, nil)
	check(err)
	config := malgo.DefaultDeviceConfig(kind)
	config.SampleRate, config.PeriodSizeInMilliseconds, config.NoFixedSizedCallback = rate, uint32(milliseconds), 1
	config.Capture = malgo.SubConfig{Format: malgo.FormatS16, Channels: 1}
	config.Playback = config.Capture
	if kind == malgo.Capture {
		config.Periods = 100 // rides out a stall, and adds no delay
	}
	device, err := malgo.InitDevice(server.Context, config, malgo.DeviceCallbacks{Data: transfer})
	check(err)
	check(device.Start())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
