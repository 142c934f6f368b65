package kernel_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/kernel"
)

type textEvent = kernel.Event[string]

// eventLog records when events fire.
type eventLog struct {
	env   *kernel.Env
	lines []string
}

func (l *eventLog) watch(name string, e *textEvent) {
	e.Await(kernel.WaiterFunc[string](func(*textEvent) {
		l.lines = append(l.lines, fmt.Sprint(name, " ", l.env.Stamp()))
	}))
}

func (l *eventLog) check(t *testing.T, want ...string) {
	t.Helper()
	if err := l.env.Run(); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, l.lines); diff != "" {
		t.Errorf("order of events (-want +got):\n%s", diff)
	}
}

func TestFailureEndsTheRunUnlessDefused(t *testing.T) {
	broken := errors.New("broken")
	for _, want := range []error{broken, nil} {
		env := kernel.NewEnv(kernel.Int(0))
		e := kernel.NewEvent[string](env)
		if want == nil {
			e.Await(kernel.WaiterFunc[string]((*textEvent).Defuse))
		}
		e.Fail(broken)
		if got := env.Run(); !errors.Is(got, want) {
			t.Errorf("Run() = %v, want %v", got, want)
		}
	}
}

func TestEventTriggersOnce(t *testing.T) {
	env := kernel.NewEnv(kernel.Int(0))
	e := kernel.NewTimeout(env, kernel.Int(1), "late")
	env.Soon(kernel.HandlerFunc(func() { e.Succeed("early") }))
	if err := env.Run(); !errors.Is(err, kernel.ErrTriggered) {
		t.Errorf("Run() = %v, want ErrTriggered", err)
	}
}

func TestConditionsFireOneStepAfterTheirEvents(t *testing.T) {
	log := &eventLog{env: kernel.NewEnv(kernel.Int(0))}
	a := kernel.NewTimeout(log.env, kernel.Int(1), "a")
	b := kernel.NewTimeout(log.env, kernel.Int(1), "b")
	c := kernel.NewTimeout(log.env, kernel.Int(2), "c")
	log.watch("all", kernel.AllOf(log.env, a, c))
	log.watch("any", kernel.AnyOf(log.env, a, c))
	log.watch("none", kernel.AllOf[string](log.env))
	log.watch("b", b)
	log.check(t, "none 0", "b 1", "any 1", "all 2")
}

func TestConditionTakesOverAFailure(t *testing.T) {
	env, broken := kernel.NewEnv(kernel.Int(0)), errors.New("broken")
	failing, never := kernel.NewEvent[string](env), kernel.NewEvent[string](env)
	both := kernel.AllOf(env, failing, never)
	both.Defuse()
	failing.Fail(broken)
	if err := env.Run(); err != nil {
		t.Fatal(err)
	}
	if _, err := both.Outcome(); !errors.Is(err, broken) {
		t.Errorf("the condition's error is %v, want %v", err, broken)
	}
	if n := len(*never.Waiters()); n != 0 {
		t.Errorf("a pending event keeps %d waiters of a finished condition", n)
	}
}

func TestFullStoreAdmitsAfterTheGetHasFired(t *testing.T) {
	log := &eventLog{env: kernel.NewEnv(kernel.Int(0))}
	store := kernel.NewStore[string](log.env, 1)
	log.watch("put a", store.Put("a"))
	store.Cancel(store.Put("withdrawn"))
	log.watch("put b", store.Put("b"))
	log.watch("get 1", store.Get())
	second := store.Get()
	log.watch("get 2", second)
	log.check(t, "put a 0", "get 1 0", "put b 0", "get 2 0")
	if item, _ := second.Outcome(); item != "b" || store.Len() != 0 {
		t.Errorf("the second get gave %q and left %d items, want b and 0", item, store.Len())
	}
}

func ExampleStore() {
	env := kernel.NewEnv(kernel.Int(0))
	mailbox := kernel.NewStore[string](env, 10)
	env.After(2.5, kernel.HandlerFunc(func() { mailbox.Put("hello") }))

	letter, deadline := mailbox.Get(), kernel.NewTimeout(env, kernel.Int(5), "")
	kernel.AnyOf(env, letter, deadline).Await(kernel.WaiterFunc[string](func(*kernel.Event[string]) {
		text, _ := letter.Outcome()
		fmt.Println(env.Now(), text, deadline.Processed())
	}))
	if err := env.Run(); err != nil {
		fmt.Println(err)
	}
	// Output: 2.5 hello false
}
