"""Classes that extend list, dict and set."""

def tally_init(self, label):
    super(Tally, self).__init__(seen = 1)
    self.label = label

Tally = class_("Tally", dict, __init__ = tally_init, __missing__ = lambda self, key: 0)
tally = Tally("drops")
tally["red"] += 2
print(tally, tally.label, len(tally), "red" in tally, tally["blue"], tally.get("blue"), list(tally.items()))
print(dict(tally), tally == {"seen": 1, "red": 2}, isinstance(tally, dict), [key for key in tally])

def stack_append(self, item):
    list.append(self, item * 10)

Stack = class_("Stack", list, append = stack_append, top = property(lambda self: self[-1]))
stack = Stack([3, 1])
stack.append(2)
stack.sort()
alias = stack
stack += [7]
stack[0] = 5
print(alias, stack.top, stack[1:3], stack + [0], [0] + stack, stack < [6], bool(Stack()), type(stack).__name__)

members = class_("Members", set)([1, 2])
members.add(3)
print(sorted(members), 2 in members, sorted(members & set([2, 5])))
