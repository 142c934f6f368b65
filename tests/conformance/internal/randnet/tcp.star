load("ns", "AppType", "BBR", "BBRPacketGenerator", "CongestionControl")

def keep(self, setting = None):
    self.setting = setting

def lose_put(self, packet):
    if random() >= self.setting:
        self.out.put(packet)

def repeat_put(self, packet):
    for _ in range(choice([2, 4]) if random() < self.setting else 1):
        twin = Packet(packet.time, packet.size, packet.packet_id, flow_id = packet.flow_id)
        twin.ack = packet.ack
        self.out.put(twin)

def shuffle_put(self, packet):
    env.timeout(choice(self.setting)).callbacks.append(lambda _: self.out.put(packet))

def trim_put(self, packet):
    if random() < 0.2:
        packet.ack -= choice([1, 100])
    self.out.put(packet)

def spy_put(self, p):
    print(env.now, p, p.flow_id, p.dst, p.ack, p.sent_time, p.first_sent_time, p.delivered_time)
    print(p.delivered, p.lost, p.tx_in_flight, p.is_app_limited)
    self.out.put(p)

Lose = class_("Lose", __init__ = keep, put = lose_put)
Repeat = class_("Repeat", __init__ = keep, put = repeat_put)
Shuffle = class_("Shuffle", __init__ = keep, put = shuffle_put)
Trim = class_("Trim", put = trim_put)
Spy = class_("Spy", put = spy_put)

def gentle_after_loss(self, prev_cwnd, packet = None):
    print("loss", env.now, prev_cwnd, self.cwnd)

def gentle_slow_start(self, acknowledged_bytes):
    super(Gentle, self)._slow_start_ack(acknowledged_bytes // 2)

Gentle = class_(
    "Gentle",
    TCPReno,
    beta = 0.25,
    min_ssthresh = lambda self: 3 * self.mss,
    _slow_start_ack = gentle_slow_start,
    _after_fast_loss = gentle_after_loss,
    _after_timeout = gentle_after_loss,
)

def steep_update(self, current_time):
    super(Steep, self).cubic_update(current_time + 1)

Steep = class_("Steep", TCPCubic, max_window_segments = 12, cubic_update = steep_update)

def restless_over(self):
    print("recovered", env.now, self.state)
    super(Restless, self).dupack_over()

Restless = class_("Restless", BBR, PROBE_RTT_INTERVAL = 3, BW_FILTER_LEN = 2, FULL_BW_REQUIRED_ROUNDS = 1, dupack_over = restless_over)

def says(name):
    def hook(self, *args):
        print(name, env.now, args)

    return hook

def with_hooks(name, *bases, **members):
    for hook in "ack_received timer_expired dupack_over consecutive_dupacks_received more_dupacks_received".split():
        members[hook] = says(hook)
    return class_(name, *bases, **members)

def plain_init(self, mss, cwnd, ssthresh):
    self.cwnd, self.ssthresh = cwnd + 0.5, ssthresh

Chatty = with_hooks("Chatty", CongestionControl, set_before_control = says("before"), partial_ack_received = says("partial"))
Plain = with_hooks("Plain", __init__ = plain_init)

def show_connection(sender):
    show(env.now, sender, "next_seq last_ack send_buffer dupack recovery_high_sequence rto last_arrival")
    show("window", sender.congestion_control, "cwnd ssthresh")
    print(sorted(sender.sent_packets), sorted([(s.seq, s.size, s.last_tx_time, s.retransmit_count) for s in sender.segment_state.values()])[:3])

def show_sender(sender):
    show_connection(sender)
    show("rtt", sender, "bytes_in_flight smoothed_rtt rtt_var last_rtt_sample")

def show_paced(sender):
    show_connection(sender)
    cc = sender.congestion_control
    show("rtt", sender, "packet_in_flight rtt_estimate est_deviation max_ack to_pkt_id")
    show("sample", cc.rs, "delivery_rate delivered prior_delivered prior_time interval rtt is_app_limited newly_lost lost tx_in_flight")
    show("delivery", cc.C, "delivered lost is_app_limited is_cwnd_limited write_seq first_sent_time delivered_time")
    if isinstance(cc, BBR):
        show("model", cc, "state probe_phase max_bw min_rtt min_rtt_stamp pacing_rate round_count packet_conservation probe_rtt_start")

def watch(period, look, sender):
    for _ in range(20):
        yield_(env.timeout(period))
        look(sender)

watch = generator(watch)
