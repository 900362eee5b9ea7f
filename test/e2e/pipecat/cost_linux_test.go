package pipecat_test

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"earshot/internal/mic"
	"earshot/test/testkit/program"
	"earshot/test/testkit/voice"
)

const (
	exchanges = 3
	question  = "What would it take to make the login test pass on a slow machine?"
	answer    = "It waits for a fixed time, so I would have it wait for the page instead."
)

// cost reads the contender's share of a core, in percent, and its megabytes, for each second of a conversation.
func (s *session) cost() (processor, memory readings) {
	asked, answered := voice.Samples(s.b, voice.Say(s.b, question), mic.Rate), voice.Samples(s.b, voice.Say(s.b, answer), wireRate)
	spokenFrom, playedFrom := len(s.call.Seen().Audio), s.speaker.Len()
	stop := everySecond(s.process, func(percent, megabytes float64) {
		processor, memory = append(processor, percent), append(memory, megabytes)
	})
	defer stop()
	for range exchanges {
		s.say(s.b, asked)
		s.call.NextTurn().Transcribe(question)
		s.call.Speak(answer, answered)
		time.Sleep(length(len(answered), wireRate) + time.Second)
	}
	s.mustCarry("questions", audibleTime(s.call.Seen().Audio[spokenFrom:], wireRate), exchanges*audibleTime(asked, mic.Rate))
	s.mustCarry("answers", audibleTime(s.speaker.From(playedFrom), mic.Rate), exchanges*audibleTime(answered, wireRate))
	stop()
	return processor, memory
}

// everySecond reports on a process and its descendants until stop returns.
func everySecond(root program.Process, report func(percent, megabytes float64)) (stop func()) {
	quit := make(chan struct{})
	go func() {
		used, _ := usage(root)
		for at, ticks := time.Now(), time.Tick(time.Second); ; {
			select {
			case <-quit:
				return
			case <-ticks:
			}
			total, megabytes := usage(root)
			report(100*float64(total-used)/float64(time.Since(at)), megabytes)
			used, at = total, time.Now()
		}
	}()
	return sync.OnceFunc(func() { quit <- struct{}{} })
}

func usage(p program.Process) (processor time.Duration, megabytes float64) {
	// This is clock_getcpuclockid. Unlike Process.CPU, it counts threads that have ended.
	var clock unix.Timespec
	_ = unix.ClockGettime(^int32(p)<<3|2, &clock) // a process that has gone uses nothing
	processor, megabytes = time.Duration(clock.Nano()), p.Megabytes()
	for _, child := range p.Children() {
		childProcessor, childMegabytes := usage(child)
		processor, megabytes = processor+childProcessor, megabytes+childMegabytes
	}
	return processor, megabytes
}
