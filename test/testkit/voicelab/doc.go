// Package voicelab runs strict loopback stand-ins for the voice providers, behind one interface.
// A server refuses what the real one refuses, and fails the test on any breach of its protocol.
//
// # Playing the model
//
//	for _, dialect := range dialects.All() {
//		server := voicelab.Start(t, dialect)
//		// Dial with server.Binding.Account, or run `earshot binding add NAME` with its Flags and Env.
//		call := server.Accept()
//		call.NextTurn().Transcribe("fix the login test")
//		id := call.CallTool("update_working_draft", `{"draft":"Fix the login test."}`)
//		result := call.Result(id)
//		call.Speak("Drafted.", voicelab.Tone(dialect.OutputRate, time.Second))
//	}
//
// The model does nothing by itself but answer `earshot binding test`, and
// a test need not answer every turn. Methods that wait fail the
// test after Patience, so call them from the test's goroutine. Server.Refuse, Server.HoldHandshake and
// Call.Break play faults.
//
// # Adding a dialect
//
// Write a package beside openailab that exports a Dialect, and list it in package dialects. Its handler:
//
//	fault := server.Admit(r)          // render a handshake fault as the real service would
//	socket := server.Upgrade(w, r)    // for WebSocket dialects
//	line := server.Open(peer)         // peer is the Peer that turns the test's moves into messages
//	socket.Serve(func(message []byte) { line.Do(func() { /* check it, then tell line */ }) })
//	line.End()
//
// Peer methods run under the line's lock, as Do's function does, so a dialect needs no lock of its own.
package voicelab
