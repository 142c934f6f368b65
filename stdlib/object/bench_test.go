package object_test

import (
	"fmt"
	"testing"
)

// BenchmarkScript times one turn of a loop with each statement in it.
func BenchmarkScript(b *testing.B) {
	const script = `
load("m", "Bucket")
def init(self):
    self.count = 0
def add(self, n):
    self.count += n
def forever():
    while True:
        yield_(1)
Meter = class_("Meter", __init__ = init, add = add)
def main(meter, bucket, resume, x):
    for i in range(%d):
        %s
main(Meter(), Bucket(1), generator(forever)().__next__, 0.5)`
	for _, statement := range []string{
		"pass", "meter.count += 1", "meter.add(1)", "bucket.level", "bucket.fill(x)", "Meter()", "resume()", "i < 5", "x < 5", "i - 1",
	} {
		b.Run(statement, func(b *testing.B) {
			b.ReportAllocs()
			if failure := run(b, fmt.Sprintf(script, b.N, statement), bucketTable()); failure != "" {
				b.Fatal(failure)
			}
		})
	}
}
