"""A flow's attributes, and its streaming application."""

load("ns.flow.flow", "AppType", "Flow")

bulk = Flow(7, "a", ("rack", 2), size = 5000)
print(bulk, bulk.typ, bulk.dst, bulk.start_time, bulk.arrival_dist, bulk.init_send_buffer(), bulk.next_send_buffer(9))
bulk.path, bulk.colour = [1, 2], "red"
print(bulk, bulk.colour, Flow("f", 0, 1).init_send_buffer())

video = Flow(1, "a", "b", 1000, 0.5, None, lambda: 0.25, lambda: 300, typ = AppType.VIDEO)
print(video.init_send_buffer(), [video.next_send_buffer(t) for t in [0.5, 0.75, 0.8, 1.25, 5, 6]], video.last_arrival)

game = Flow(2, "a", "b", finish_time = 3, arrival_dist = lambda: 1, size_dist = lambda: 10.5, typ = AppType.GAME)
print(game.next_send_buffer(100), game.last_arrival, game.typ == AppType.GAME, game.typ.name)
