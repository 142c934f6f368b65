"""Python's queues for threads, which simulations use as plain containers."""

_heapq = import_("heapq")
_deque = import_("collections").deque

Empty = class_("Empty", Exception)
Full = class_("Full", Exception)

def _refuse(exception, block, timeout):
    if block and timeout == None:
        raise_(RuntimeError("this would wait for ever: the queue is %s, and there is no other thread" % exception.__name__.lower()))
    raise_(exception())

def _put(self, item, block = True, timeout = None):
    if self.full():
        _refuse(Full, block, timeout)
    self._put(item)

def _get(self, block = True, timeout = None):
    if self.empty():
        _refuse(Empty, block, timeout)
    return self._get()

def _init(self, maxsize = 0):
    self.maxsize = maxsize
    self.queue = self._container()

Queue = class_(
    "Queue",
    __init__ = _init,
    _container = _deque,
    _put = lambda self, item: self.queue.append(item),
    _get = lambda self: self.queue.popleft(),
    put = _put,
    get = _get,
    put_nowait = lambda self, item: self.put(item, False),
    get_nowait = lambda self: self.get(False),
    qsize = lambda self: len(self.queue),
    empty = lambda self: not self.queue,
    full = lambda self: self.maxsize > 0 and len(self.queue) >= self.maxsize,
)

LifoQueue = class_("LifoQueue", Queue, _container = list, _get = lambda self: self.queue.pop())

PriorityQueue = class_(
    "PriorityQueue",
    Queue,
    _container = list,
    _put = lambda self, item: _heapq.heappush(self.queue, item),
    _get = lambda self: _heapq.heappop(self.queue),
)
