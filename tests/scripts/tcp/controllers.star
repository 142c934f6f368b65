"""The controllers and the rate sampler, driven by hand."""

load("ns.flow.bbr", "BBR", "BBRState", "ProbeBWPhase")
load("ns.flow.cc", "CongestionControl", "LossBasedCongestionControl", "LossEvent", "TCPReno")
load("ns.flow.cubic", "TCPCubic")
load("ns.packet.packet", "Packet")
load("ns.packet.rate_sample", "Connection", "RateSample")

def show(thing, attributes):
    print([getattr(thing, name) for name in attributes.split()])

for cc in [TCPReno(1000, 2000, 4500), TCPCubic(1000, 2000, 4500, beta = 0.8), LossBasedCongestionControl(1000, 2000, 3000)]:
    print(type(cc).__name__, isinstance(cc, LossBasedCongestionControl), isinstance(cc, CongestionControl), cc.rs, cc.C, cc.beta)
    for i in range(12):
        cc.ack_received(0.1, 0.1 * i)
    print(cc, cc.cwnd_in_segments(), cc.min_ssthresh())
    cc.ack_received_bytes(2500, None, 1.5)
    cc.set_before_control(2, 9000)
    show(cc, "flight_size cwnd")
    for event in [cc.consecutive_dupacks_received, cc.more_dupacks_received, lambda: cc.partial_ack_received(10, 2.1), cc.dupack_over, cc.timer_expired]:
        event()
        show(cc, "cwnd ssthresh flight_size")

print(TCPReno.beta, BBR.STARTUP_GAIN, TCPCubic.max_window_segments, list(LossEvent), list(BBRState), ProbeBWPhase.UP.value)

reno = TCPReno(cwnd = 10000)
reno.beta = 0.25
reno.consecutive_dupacks_received()
print("an instance's own beta", reno)

bbr, sample, connection = BBR(mss = 1000, cwnd = 4000), RateSample(), Connection()
bbr.rs, bbr.C = sample, connection
for i in range(8):
    packet = Packet(0.1 * i, 1000, 1000 * i, tx_in_flight = 1000)
    sample.send_packet(packet, connection, 0, 0.1 * i)
    sample.begin_ack()
    for _ in range(2):
        sample.updaterate_sample(packet, connection, 0.1 * i + 0.05)
    sample.newly_acked, sample.rtt = 1000, 0.05
    print(sample.update_sample_group(connection), packet.delivered_time, packet.delivered, connection.delivered)
    if i == 6:
        bbr.PROBE_RTT_INTERVAL = 0.5
    bbr.ack_received(0.05, 0.1 * i + 0.05)
    show(bbr, "state probe_phase probe_cycle_index max_bw pacing_rate round_count filled_pipe cwnd")
connection.check_if_application_limited(0, 1000, 300)
print(connection.is_app_limited, bbr.rs == sample, bbr.probe_cycle)
