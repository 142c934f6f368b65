load("ns", "BBR", "BBRPacketGenerator", "Delayer", "FairPacketSwitch", "NWaySplitter", "REDPort", "RandomDemux", "Splitter")
load("ns", "DRRServer", "PortMonitor", "SPServer", "ServerMonitor", "VirtualClockServer", "WFQServer")
load("ns", "StackDelayer", "Timer", "TokenBucketShaper", "TrTCM", "TracePacketGenerator", "TwoRateTokenBucketShaper")
load("ns", "TaggedStore", "pareto_onoff_generator", "remove_packet")
load("simpy", "Store")

# An element with a process of its own, which serves its store in order or by size.
def worker_init(self, delay, by_size):
    self.store = TaggedStore(env) if by_size else Store(env)
    self.delay, self.by_size = delay, by_size
    env.process(self.run())

def worker_put(self, packet):
    return self.store.put((packet.size, packet) if self.by_size else packet)

def worker_run(self):
    while True:
        packet = yield_(self.store.get())
        if self.delay != None:
            yield_(env.timeout(self.delay))
        self.out.put(packet)

Worker = class_("Worker", __init__ = worker_init, put = worker_put, run = generator(worker_run))

# The two ends of a shared buffer, written in the script.
def keeper_init(self):
    self.store = Store(env)

def keeper_put(self, packet):
    self.store.put(packet)
    self.out.put(packet, upstream_update = self.update, upstream_store = self.store)

def keeper_update(self, packet):
    print("kept", env.now, packet.packet_id, len(self.store.items))

Keeper = class_("Keeper", __init__ = keeper_init, put = keeper_put, update = keeper_update)

def borrower_put(self, packet, upstream_update = None, upstream_store = None):
    env.process(self.serve(packet, upstream_update, upstream_store))

def borrower_serve(self, packet, update, store):
    yield_(env.timeout(packet.size / 1000))
    remove_packet(store, packet)
    update(packet)
    self.out.put(packet)

Borrower = class_("Borrower", put = borrower_put, serve = generator(borrower_serve))

def noisy(base):
    """A subclass that overrides put."""

    def put(self, packet, **held):
        print("put", env.now, packet.flow_id, packet.packet_id, sorted(held))
        return super(subclass, self).put(packet, **held)

    subclass = class_("Noisy", base, put = put)
    return subclass

def audited(base):
    """A subclass of a scheduler that overrides its bookkeeping."""

    def update_stats(self, packet):
        super(subclass, self).update_stats(packet)
        print("stats", env.now, packet.packet_id, self.size(self.flow_classes(packet)))

    def update(self, packet):
        print("update", env.now, packet.packet_id)
        super(subclass, self).update(packet)

    subclass = class_("Audited", base, update_stats = update_stats, update = update)
    return subclass

def slow_wire_run(self):
    while True:
        packet, entered = yield_(self.store.get())
        yield_(env.timeout(self.delay_dist()))
        self.out.put(packet)

SlowWire = class_("SlowWire", Wire, run = generator(slow_wire_run))

def stamped_init(self, number, size, flow):
    super(Stamped, self).__init__(env.now, size, number, flow_id = flow)
    self.stamp = number

Stamped = class_("Stamped", Packet, __init__ = stamped_init)

def send(source, flow, gap, size, waits):
    """A source written as a process, which may wait for the event that put returns."""
    for number in range(8):
        admitted = source.out.put(Stamped(number, size(), flow))
        if waits and admitted != None:
            yield_(admitted)
        yield_(env.timeout(gap()))

send = generator(send)

def repeat(gap, steps, action):
    """Calls action a few times, each some zero-delay steps into an instant."""
    for _ in range(12):
        yield_(env.timeout(gap))
        for _ in range(steps):
            yield_(env.timeout(0))
        action()

repeat = generator(repeat)

def ids(packets):
    return [packet.packet_id for packet in packets]

def assign(table, key, value):
    table[key] = value

def watchdog_init(self, timeout):
    self.timeout = timeout
    self.timer = Timer(env, 0, self.expire, timeout)

def watchdog_expire(self, timer_id):
    print("expired", env.now, self.timer.timer_started)
    if random() < 0.5:
        self.timer.restart(self.timeout)

def watchdog_put(self, packet):
    if packet.packet_id % 3 == 0:
        self.timer.stop()
    if packet.packet_id % 2 == 0:
        self.timer.restart(self.timeout, choice([None, packet.time]))
    self.out.put(packet)

Watchdog = class_("Watchdog", __init__ = watchdog_init, expire = watchdog_expire, put = watchdog_put)
