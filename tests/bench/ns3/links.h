#pragma once

#include <map>
#include <string>
#include <vector>

#include "ns3/core-module.h"
#include "ns3/internet-module.h"
#include "ns3/point-to-point-module.h"
#include "ns3/traffic-control-module.h"

// Links makes tail-drop links, and counts the packets that are sent onto them.
struct Links {
  long hops = 0;
  ns3::Ipv4AddressHelper subnets{"10.0.0.0", "255.255.255.252"};
  std::map<std::pair<ns3::Ptr<ns3::Node>, ns3::Ptr<ns3::Node>>, uint32_t> interfaces;  // from, to

  // Join returns the address of a on the new link.
  ns3::Ipv4Address Join(ns3::Ptr<ns3::Node> a, ns3::Ptr<ns3::Node> b, std::string rate, std::string delay, int buffer) {
    ns3::PointToPointHelper link;
    link.SetDeviceAttribute("DataRate", ns3::StringValue(rate));
    link.SetChannelAttribute("Delay", ns3::StringValue(delay));
    link.SetQueue("ns3::DropTailQueue", "MaxSize", ns3::StringValue(std::to_string(buffer) + "p"));
    link.DisableFlowControl();  // so that no second queue stands in front of the link's
    ns3::NetDeviceContainer ends = link.Install(a, b);
    for (int end = 0; end < 2; end++) {
      ends.Get(end)->TraceConnectWithoutContext("PhyTxEnd", ns3::MakeCallback(&Links::Count, this));
    }
    ns3::Ipv4InterfaceContainer assigned = subnets.Assign(ends);
    subnets.NewNetwork();
    interfaces[{a, b}] = assigned.Get(0).second;
    interfaces[{b, a}] = assigned.Get(1).second;
    return assigned.GetAddress(0);
  }

  // Route sends packets for an address along a path. ns-3's global routing
  // searches a table of every link at each hop, and would be several times slower.
  void Route(const std::vector<ns3::Ptr<ns3::Node>>& path, ns3::Ipv4Address to) {
    for (size_t i = 0; i + 1 < path.size(); i++) {
      ns3::Ipv4StaticRoutingHelper()
          .GetStaticRouting(path[i]->GetObject<ns3::Ipv4>())
          ->AddHostRouteTo(to, interfaces.at({path[i], path[i + 1]}));
    }
  }

  void Count(ns3::Ptr<const ns3::Packet>) { hops++; }
};
