package stdlib_test

import "testing"

// The reference has neither scipy nor tqdm. These outputs are theirs under CPython.
func TestPackagesThatTheReferenceLacks(t *testing.T) {
	const imports = "from scipy import stats\nfrom tqdm import tqdm, trange\n"
	for _, c := range []struct{ program, want string }{
		{`print("%.8f %.8f %.8f" % (stats.t.ppf(0.975, 9), stats.t.ppf(q=0.005, df=1), stats.t.ppf(0.9, 5000, 1, 2)))`, "2.26215716 -63.65674116 3.56344181"},
		{`xs = [1, 2, 4, 8]; print("%.8f %.8f" % stats.t.interval(0.95, len(xs) - 1, loc=3.75, scale=stats.sem(xs)))`, "-1.17594305 8.67594305"},
		{`print("%.8f %.8f" % stats.norm.interval(confidence=0.99, loc=1, scale=2), stats.norm.ppf([0, 0.5, 1, 2]))`, "-4.15165861 6.15165861 [-inf   0.  inf  nan]"},
		{`print(stats.t.cdf([-1, 2], [3, 30]), "%.8f %.8f" % (stats.t.sf(2, 4), stats.norm.sf(3, 1, 2)), stats.sem([[1, 2], [3, 7]]))`, "[0.19550111 0.97268748] 0.05805826 0.15865525 [1.  2.5]"},
		{`print(stats.t.ppf(0.975, 0), stats.norm.cdf(1, scale=0))`, "nan nan"},
		{`print([x for x in tqdm("ab", desc="runs")], list(trange(1, 3)), len(tqdm([5]))); tqdm.write("hello")`, "['a', 'b'] [1, 2] 1\nhello"},
		{`with tqdm(total=5) as bar: bar.update(2); bar.update(); bar.set_postfix(loss=1); print(bar.n, bar.total)`, "3 5"},
	} {
		if got := run(t, imports+c.program); got != c.want+"\n" {
			t.Errorf("%s\n got %swant %s", c.program, got, c.want)
		}
	}
}
