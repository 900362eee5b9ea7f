package desktop

import (
	"math/rand/v2"
	"time"
)

// TopRow is the letters from KeyQ on.
const TopRow = "qwertyuiop"

// TypeChords types chords of a modifier and one of TopRow's letters at a human pace, and returns the letters.
// One in ten is slow, and in one in five the modifier comes up first. The sequence is always the same.
func (h *Hands) TypeChords(modifier Key, count int) (letters []byte) {
	random := rand.New(rand.NewPCG(14, 500))
	pause := func(least, most int) { time.Sleep(time.Duration(least+random.IntN(most-least)) * time.Millisecond) }
	for i := range count {
		letter := random.IntN(len(TopRow))
		key := KeyQ + Key(letter)
		h.Down(modifier)
		if i%10 == 9 {
			pause(400, 1200)
		} else {
			pause(20, 200)
		}
		h.Down(key)
		if i%5 == 2 {
			h.Up(key, modifier)
		} else {
			h.Up(key)
			pause(10, 120)
			h.Up(modifier)
		}
		pause(20, 200)
		letters = append(letters, TopRow[letter])
	}
	return letters
}
