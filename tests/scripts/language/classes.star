"""Classes: inheritance, super, descriptors and class attributes."""

def names(cls):
    return [c.__name__ for c in cls.__mro__]

def base_init(self):
    self.trail = ["Base"]

def left_init(self):
    super(Left, self).__init__()
    self.trail.append("Left")

def right_init(self):
    super(Right, self).__init__()
    self.trail.append("Right")

def both_init(self):
    super(Both, self).__init__()
    self.trail.append("Both")

Base = class_("Base", __init__ = base_init, kind = "base", who = lambda self: "base")
Left = class_("Left", Base, __init__ = left_init)
Right = class_("Right", Base, __init__ = right_init, who = lambda self: "right")
Both = class_("Both", Left, Right, __init__ = both_init)
both = Both()
print(names(Both), both.trail, both.who(), Base.who(both), Both, type(both) == Both, both.__class__.__name__)
print(isinstance(both, Right), isinstance(both, (int, Left)), isinstance(Base(), Both), issubclass(Both, Base))
print(isinstance(True, int), isinstance(1, bool), isinstance("a", str | None), isinstance([], object))
print([c.__name__ for c in Base.__subclasses__()], Both.__bases__)

# A change to a class reaches the instances of its descendants, unless they have their own value.
both.kind = "own"
other = Both()
Base.kind = "changed"
Left.who = lambda self: "left"
print(both.kind, other.kind, both.who())
delattr(both, "kind")
delattr(Left, "who")
print(both.kind, both.who(), both.who == both.who, both.who == other.who, both.who.__self__ == both)

def set_celsius(self, value):
    self.kelvin = value + 273

celsius = property(lambda self: self.kelvin - 273)
Heat = class_(
    "Heat",
    celsius = celsius.setter(set_celsius),
    unit = staticmethod(lambda: "K"),
    make = classmethod(lambda cls: cls()),
)
heat = class_("Warm", Heat).make()
heat.celsius = 20
heat.celsius += 1
print(type(heat).__name__, heat.kelvin, heat.celsius, heat.unit(), Heat.unit(), heat.__dict__)

# __dict__ is the attributes themselves.
heat.__dict__.update(mass = 2)
heat.volume = 3
print(heat.mass, heat.__dict__, hasattr(heat, "colour"), getattr(heat, "colour", "none"))

def doubled_set_name(self, owner, name):
    self.name = "_" + name

Doubled = class_(
    "Doubled",
    __set_name__ = doubled_set_name,
    __get__ = lambda self, instance, owner: getattr(instance, self.name),
    __set__ = lambda self, instance, value: setattr(instance, self.name, 2 * value),
)
box = class_("Box", width = Doubled(), __getattr__ = lambda self, name: name.upper())()
box.width = 4
print(box.width, box._width, box.anything)

def logged_setattr(self, name, value):
    print("set", name)
    object.__setattr__(self, name, [value])

logged = class_("Logged", __setattr__ = logged_setattr)()
logged.a = 1
print(logged.a)

registry = []
Plugin = class_("Plugin", __init_subclass__ = lambda cls: registry.append(cls.__name__))
class_("Second", class_("First", Plugin))
print(registry)

def single_new(cls):
    if cls.only == None:
        cls.only = object.__new__(cls)
    return cls.only

Single = class_("Single", only = None, __new__ = single_new)
print(Single() == Single())

# More attributes than an instance has slots for.
Bag = class_("Bag")
big, small = Bag(), Bag()
for i in range(200):
    setattr(big, "a%d" % i, i)
small.a150 = -1
small.a3 = -2
print(big.a0, big.a63, big.a64, big.a199, small.a150, small.a3, hasattr(small, "a4"), len(big.__dict__))
