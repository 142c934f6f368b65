package object_test

import (
	"context"
	"fmt"
	"os"

	"go.starlark.net/starlark"

	"nsstar/runtime"
	"nsstar/stdlib/object"
)

type bucket struct{ depth, level float64 }

func bucketTable() *object.Table[bucket] {
	amount := object.Float.Where("an amount that is not negative", func(x float64) bool { return x >= 0 })
	fill := func(_ *object.Object, b *bucket, args object.Args) (starlark.Value, error) {
		b.level = min(b.depth, b.level+args.Float(0))
		return nil, nil
	}
	return &object.Table[bucket]{Name: "Bucket", Doc: "Holds tokens.", New: object.Zero[bucket], Rows: object.Rows{
		object.Field("depth", amount, func(b *bucket) *float64 { return &b.depth }, "The most that it holds.").Required(),
		object.Field("level", amount, func(b *bucket) *float64 { return &b.level }, "What it holds.").Default(starlark.MakeInt(0)),
		object.Method("fill", object.Rows{object.Arg("tokens", amount)}, fill, "Adds tokens."),
	}}
}

func ExampleTable() {
	module := &object.Module{Name: "tokens", Members: []object.Member{bucketTable()}}
	fmt.Println(module.Describe().Members[0].Signature())

	const script = `load("tokens", "Bucket")
b = Bucket(depth = 10)
b.fill(25)
print(b.level)
b.level = -1`
	fmt.Println(runtime.Run(context.Background(), runtime.Options{
		Path: "bucket.star", Source: []byte(script), Modules: []*object.Module{module}, Stdout: os.Stdout,
	}))
	// Output:
	// Bucket(depth, level=0)
	// 10.0
	// bucket.star:5:2: ValueError: Bucket.level: got -1, want an amount that is not negative
	//     5 | b.level = -1
	//       |  ^
}
