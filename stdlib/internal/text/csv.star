"""Rows as dicts."""

def _reader_init(self, f, fieldnames = None, restkey = None, restval = None, dialect = "excel", **options):
    self.reader = reader(f, dialect, **options)
    self._fieldnames = None if fieldnames == None else list(fieldnames)
    self.restkey, self.restval = restkey, restval

def _fieldnames(self):
    if self._fieldnames == None:
        self._fieldnames = next(self.reader, None)
    return self._fieldnames

def _next_row(self):
    names, row = self.fieldnames, []
    while not row:
        row = next(self.reader)
    entries = dict(zip(names, row + [self.restval] * (len(names) - len(row))))
    if len(row) > len(names):
        entries[self.restkey] = row[len(names):]
    return entries

DictReader = class_(
    "DictReader",
    __init__ = _reader_init,
    __iter__ = lambda self: self,
    __next__ = _next_row,
    fieldnames = property(_fieldnames, lambda self, names: setattr(self, "_fieldnames", names)),
    line_num = property(lambda self: self.reader.line_num),
)

def _writer_init(self, f, fieldnames, restval = "", extrasaction = "raise", dialect = "excel", **options):
    if extrasaction not in ("raise", "ignore"):
        raise_(ValueError("extrasaction (%s) must be 'raise' or 'ignore'" % extrasaction))
    self.writer = writer(f, dialect, **options)
    self.fieldnames, self.restval, self.extrasaction = list(fieldnames), restval, extrasaction

def _cells(self, entries):
    extra = [key for key in entries if key not in self.fieldnames] if self.extrasaction == "raise" else []
    if extra:
        raise_(ValueError("dict contains fields not in fieldnames: " + ", ".join(map(repr, extra))))
    return [entries.get(name, self.restval) for name in self.fieldnames]

DictWriter = class_(
    "DictWriter",
    __init__ = _writer_init,
    writeheader = lambda self: self.writer.writerow(self.fieldnames),
    writerow = lambda self, rowdict: self.writer.writerow(_cells(self, rowdict)),
    writerows = lambda self, rowdicts: self.writer.writerows(map(lambda entries: _cells(self, entries), rowdicts)),
)
