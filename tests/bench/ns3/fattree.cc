// The network of workloads/fattree.star in ns-3: every host sends UDP at load
// 0.3 to another, over 1 Gb/s links of 1 us. Arguments: k, packets per flow.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

#include "links.h"
#include "ns3/applications-module.h"

using namespace ns3;

int main(int, char** argv) {
  const int k = std::stoi(argv[1]), packets = std::stoi(argv[2]), half = k / 2;
  const double gap = 27.307e-6;

  NodeContainer cores(half * half), aggregations(k * half), edges(k * half), hosts(k * half * half);
  InternetStackHelper().InstallAll();
  Links links;
  std::vector<Ipv4Address> addresses;
  for (uint32_t h = 0; h < hosts.GetN(); h++) {
    addresses.push_back(links.Join(hosts.Get(h), edges.Get(h / half), "1Gbps", "1us", 1000));
  }
  for (int s = 0; s < k * half; s++) {
    for (int i = 0; i < half; i++) {
      links.Join(edges.Get(s), aggregations.Get(s / half * half + i), "1Gbps", "1us", 1000);
      links.Join(aggregations.Get(s), cores.Get(s % half * half + i), "1Gbps", "1us", 1000);
    }
  }

  std::mt19937 random(1);
  std::vector<int> order(hosts.GetN());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  PacketSinkHelper("ns3::UdpSocketFactory", InetSocketAddress(Ipv4Address::GetAny(), 9)).Install(hosts);
  for (size_t f = 0; f < order.size(); f++) {
    const int from = order[f], to = order[(f + 1) % order.size()];
    const int aggregation = random() % half, core = aggregation * half + random() % half;
    auto climb = [&](int h) {
      return std::vector{hosts.Get(h), edges.Get(h / half), aggregations.Get(h / half / half * half + aggregation), cores.Get(core)};
    };
    auto path = climb(from), down = climb(to);
    const int top = std::mismatch(path.begin(), path.end(), down.begin(), std::not_equal_to<>()).first - path.begin();
    path.resize(top + 1);
    path.insert(path.end(), down.rend() - top, down.rend());
    links.Route(path, addresses[to]);

    UdpClientHelper client(addresses[to], 9);
    client.SetAttribute("MaxPackets", UintegerValue(packets));
    client.SetAttribute("Interval", TimeValue(Seconds(gap)));
    client.SetAttribute("PacketSize", UintegerValue(1024 - 30));  // less the UDP, IP and PPP headers
    client.Install(hosts.Get(from)).Start(Seconds(std::uniform_real_distribution<>(0, gap)(random)));
  }
  Simulator::Run();
  std::cout << "hops " << links.hops << "\n";
}
