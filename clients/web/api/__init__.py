"""The stage's ops over HTTP and WebSocket.

`routes` takes the requests, `messages` turns JSON into the wire's messages and back, and `relay` passes them on. Each
`websocket` also carries events and a `picture_stream`, which one `monitor` of the stage feeds for all of them. In slow
motion its `playhead` says which moment between two ticks to show.
"""
