package manual_test

import (
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"nsstar/internal/manual"
	"nsstar/stdlib/object"
)

type lamp struct{ watts, hours float64 }

func lamps() *manual.Manual {
	table := &object.Table[lamp]{Name: "Lamp", Doc: "A light. It burns.", New: object.Zero[lamp], Rows: object.Rows{
		object.Field("watts", object.Float, func(l *lamp) *float64 { return &l.watts }, "Its power.").Default(starlark.Float(40)),
		object.Getter("hours", object.Float, func(_ *object.Object, l *lamp) float64 { return l.hours }, "Time lit, |t| < 9."),
	}}
	spot := &object.Table[lamp]{Name: "Spot", Doc: "A narrow light.", Base: object.Extends[lamp](table, nil)}
	return manual.New([]*object.Module{
		{Name: "home", Doc: "Everything.", Members: []object.Member{table}},
		{Name: "home.light", Doc: "Lights.", Members: []object.Member{table, spot}},
	})
}

func ExampleManual_Text() {
	text, _ := lamps().Text("Lamp")
	fmt.Print(text)
	// Output:
	// class home.light.Lamp(watts=40.0)
	//     A light. It burns.
	//
	// Parameters
	//   watts (float; attribute)
	//       Its power.
	//
	// Attributes and methods
	//   hours (float; read-only)
	//       Time lit, |t| < 9.
}

func TestLookUp(t *testing.T) {
	for name, want := range map[string]string{
		"home.light": "module home.light\n    Lights.\n\n  Lamp  A light.\n  Spot  A narrow light.\n",
		"home.Lamp":  "class home.Lamp(",
		"lamp":       "class home.light.Lamp(",
		"Spot.hours": "attribute home.light.Spot.hours (float)\n",
		"Lampp":      `there is no module, class or function "Lampp" (did you mean`,
	} {
		got, err := lamps().Text(name)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("Text(%q) = %q, want it to start with %q", name, got, want)
		}
	}
}

func TestMarkdownDescribesEachClassOnce(t *testing.T) {
	page := lamps().Markdown()
	for _, want := range []string{"Also here: [Lamp](#homelight).", "### home.light.Lamp\n", `| Time lit, \|t\| \< 9. |`} {
		if n := strings.Count(page, want); n != 1 {
			t.Errorf("got %q %d times, want once, in\n%s", want, n, page)
		}
	}
}
