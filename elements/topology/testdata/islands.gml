# Two of the labels are the same, and the ferry has no coordinates.
Creator "nsstar"
graph [
  Network "Islands [2031] #1"
  Source "http://example.org/map?a=1&copy=2&b=3#top"
  node [ id 0 label "Harbour" Latitude 60.0 Longitude 10.0 ]
  node [ id 1 label "Troms&#248; &amp; Cape" Latitude 61.0 Longitude 10.0 ]
  node [ id 2 label "Relay" Latitude 61.0 Longitude 12.0 ]
  node [ id 3 label "Relay" Latitude 62.0 Longitude 12.0 ]
  node [ id 4 label "Ferry" ]
  node [ id 5 label "Rock" Latitude 63.0 Longitude 9.0 ]
  edge [ source 0 target 1 LinkSpeedRaw 1000000000.0 ]
  edge [ source 1 target 0 LinkSpeedRaw 2500000000.0 ]
  edge [ source 1 target 2 LinkLabel "leased # 7" ]
  edge [ source 2 target 2 ]
  edge [ source 2 target 3 LinkSpeedRaw 155000000.0 ]
  edge [ source 3 target 4 ]
]
