package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A twice acts in its second round, and may then start others.
type twice struct {
	round Round
	env   *Env
	act   func()
}

func (h *twice) Fire() {
	if h.round == FirstRound {
		h.round = SecondRound
		h.env.Soon(h)
	} else {
		h.act()
	}
}

func TestTheRunLoopKeepsTheOrderOfTwoRounds(t *testing.T) {
	order := func(seed uint64, told bool) (acts []int) {
		env, dice, made := NewEnv(Int(0)), rand.New(rand.NewPCG(seed, 0)), 0
		var start func()
		start = func() {
			made++
			id := made
			h := &twice{FirstRound, env, func() {
				for acts = append(acts, id); made < 60 && dice.IntN(2) == 0; {
					start()
				}
			}}
			switch kind := dice.IntN(6); {
			case kind == 0:
				env.Soon(HandlerFunc(h.act))
			case kind == 1:
				env.After(1, HandlerFunc(h.act))
			case told:
				env.SoonTwice(h, &h.round)
			default:
				env.Soon(h)
			}
		}
		for range 4 {
			start()
		}
		if err := env.Run(); err != nil {
			t.Fatal(err)
		}
		return acts
	}
	for seed := range uint64(300) {
		if got, want := order(seed, true), order(seed, false); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got the order %v, want %v", seed, got, want)
		}
	}
}
