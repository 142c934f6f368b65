"""Tabs, continuation lines and several statements a line."""

import math, \
	random


class Odd:
	def one(self): return 1
	def two(self,
  x=2):  # a dedented continuation
		total = x + \
			0
# a comment at the margin
		try: total += 1; total -= 1
		except Exception: pass
		with open(__file__) as f: size = len(f.read()); big = size > 0
		return total, big, """kept
		as it is"""

if True: a = b = Odd(); print(a.one(), b.two());
for x in 1, 2,: print(x)
if(a):print(math.e > 2)
else :
  pass
print((lambda a, b=2,: a + b)(1))  # fmt: skip
