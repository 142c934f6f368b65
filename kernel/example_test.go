package kernel_test

import (
	"fmt"

	"nsstar/kernel"
)

func Example() {
	env := kernel.NewEnv(kernel.Int(0))
	say := func(text string) kernel.HandlerFunc {
		return func() { fmt.Println(env.Now(), text) }
	}
	env.After(1.5, say("scheduled first"))
	env.After(1.5, say("scheduled second"))
	timeout := kernel.NewTimer(env, say("timeout"))
	timeout.Reset(kernel.Float(1))
	timeout.Reset(kernel.Float(2))
	if err := env.Run(); err != nil {
		fmt.Println(err)
	}
	// Output:
	// 1.5 scheduled first
	// 1.5 scheduled second
	// 2 timeout
}
