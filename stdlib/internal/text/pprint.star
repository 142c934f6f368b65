"""Lists, tuples and dicts with one item on each line where they do not fit on one."""

def _parts(value, sort_dicts):
    """Returns the opening bracket, (label, item) pairs and the closing bracket; None for other values."""
    if type(value) == list:
        return "[", [("", item) for item in value], "]"
    if type(value) == tuple:
        return "(", [("", item) for item in value], ",)" if len(value) == 1 else ")"
    if type(value) == dict:
        keys = (sort_dicts and try_(lambda: sorted(value), TypeError)[0]) or value
        return "{", [(repr(key) + ": ", value[key]) for key in keys], "}"
    return None

def _flat(value, sort_dicts):
    parts = _parts(value, sort_dicts)
    if parts == None:
        return repr(value)
    return parts[0] + ", ".join([label + _flat(item, sort_dicts) for label, item in parts[1]]) + parts[2]

def pformat(object, indent = 1, width = 80, *, sort_dicts = True):
    def lay_out(value, column, trailing):
        text, parts = _flat(value, sort_dicts), _parts(value, sort_dicts)
        if parts == None or not value or len(text) <= width - column - trailing:
            return text
        left, items, right = parts
        column += indent
        lines = [
            label + lay_out(item, column + len(label), trailing + len(right) if i == len(items) - 1 else 1)
            for i, (label, item) in enumerate(items)
        ]
        return left + " " * (indent - 1) + (",\n" + " " * column).join(lines) + right

    return lay_out(object, 0, 0)

def pprint(object, stream = None, indent = 1, width = 80, *, sort_dicts = True):
    print(pformat(object, indent, width, sort_dicts = sort_dicts), file = stream)

def pp(object, *args, sort_dicts = False, **options):
    pprint(object, sort_dicts = sort_dicts, *args, **options)

def _printer_init(self, indent = 1, width = 80, *, stream = None, sort_dicts = True):
    self.pformat = lambda object: pformat(object, indent, width, sort_dicts = sort_dicts)
    self.pprint = lambda object: print(self.pformat(object), file = stream)

PrettyPrinter = class_("PrettyPrinter", __init__ = _printer_init)
