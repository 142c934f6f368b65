"""Senders and receivers whose methods a script replaces."""

load("ns", "Flow", "TCPPacketGenerator", "TCPReno", "TCPSink", "Wire")
load("simpy", "Environment")

def connect(env, sender, receiver, lose = ()):
    lose = list(lose)

    def chance(packet_id):
        if packet_id in lose:
            lose.remove(packet_id)
            return 1
        return 0

    there, back = Wire(env, lambda: 0.125, chance), Wire(env, lambda: 0.125)
    sender.out, there.out, receiver.out, back.out = there, receiver, back, sender

def loud_put(self, ack):
    super(Loud, self).put(ack)
    print("ACK", self.env.now, ack.ack, self.congestion_control, list(self.timers), self.timer.stopped, self.timer.timer_expiry)

def loud_timeout(self, packet_id = 0):
    print("timeout", self.env.now, packet_id, self.sent_packets[packet_id])
    super(Loud, self).timeout_callback(packet_id)

def counting_arrived(self, packet):
    super(Counting, self).packet_arrived(packet)
    print("holds", self.recv_buffer)

Loud = class_("Loud", TCPPacketGenerator, put = loud_put, timeout_callback = loud_timeout)
Counting = class_("Counting", TCPSink, packet_arrived = counting_arrived)

env = Environment()
sender, receiver = Loud(env, Flow(3, "a", "b", size = 2000), TCPReno()), Counting(env, element_id = "far")
connect(env, sender, receiver, lose = [512])
env.run(until = sender.action)
print("all is sent at", env.now, receiver.ele_id, sender.flow, isinstance(receiver, TCPSink))
env.run()
print(env.now, receiver.bytes_delivered, receiver.packets_received[3])

def metronome_run(self):
    for size in [100, 200, 300]:
        self._send_new_packet(size)
        yield_(self.env.timeout(1))

env = Environment()
Metronome = class_("Metronome", TCPPacketGenerator, run = generator(metronome_run))
sender, receiver = Metronome(env, Flow(3, "a", "b"), TCPReno(), "m", debug = True), TCPSink(env)
connect(env, sender, receiver)
env.run(until = 10)

# A hook that is replaced on the instance, in the middle of a run, takes effect.
env = Environment()
reno = TCPReno()
sender, receiver = TCPPacketGenerator(env, Flow(3, "a", "b", size = 4000), reno), TCPSink(env)
connect(env, sender, receiver)
env.run(until = 0.6)
reno.ack_received = lambda rtt, now, acknowledged: print("replaced", rtt, now, acknowledged)
env.run(until = 10)
print(reno)

# A script's own attributes may bear names that mean something else to nsstar.
sender.timeouts, sender.retransmissions, reno.C = [], 7, 0.4
sender.retransmissions += 1
reno.cwnd -= 100000
reno.cwnd = max(reno.cwnd, reno.mss)
print(sender.timeouts, sender.retransmissions, reno.C, reno.cwnd)

# A run of the script's own can wait for ACKs, and a script can wake the built-in one.
def stop_and_wait(self):
    for _ in range(3):
        self._send_new_packet(10)
        yield_(self.cwnd_available.get())

env = Environment()
sender = class_("StopAndWait", TCPPacketGenerator, run = generator(stop_and_wait))(env, Flow(3, "a", "b"), TCPReno(), debug = True)
connect(env, sender, TCPSink(env))
env.run()

env = Environment()
sender = TCPPacketGenerator(env, Flow(3, "a", "b", size = 100), TCPReno(cwnd = 0), debug = True)
connect(env, sender, TCPSink(env))
env.run(until = 2)
sender.congestion_control.cwnd = 512
sender.cwnd_available.put(True)
print(sender.cwnd_available.items)
env.run()
