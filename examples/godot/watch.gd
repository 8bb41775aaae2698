# Follows a world from Godot 3, and prints a line for each frame. With `wildtick serve` running:
#
#   godot3 --no-window -s watch.gd ws://localhost:8080/v1/worlds/default/stream
#
# In a game, put the same in a Node, with _ready for _init and _process for _idle.
extends SceneTree

# Godot drops a message that is larger than its buffer without a word, and the default is only 64 KiB.
const BUFFER_KIB = 16384

var client := WebSocketClient.new()
var frames := 0


func _init() -> void:
	client.set_buffers(BUFFER_KIB, 1024, 64, 1024)
	client.connect("data_received", self, "_on_message")
	client.connect("connection_error", self, "_on_end", [false])
	client.connect("connection_closed", self, "_on_end")
	var url: String = Array(OS.get_cmdline_args()).back()
	# With a window, the server sends no more than the buffer is known to have room for.
	if client.connect_to_url(url + "?fields=species,x,z,heading&window=4") != OK:
		_on_end(false)


func _idle(_delta: float) -> bool:
	client.poll()
	return false


func _on_message() -> void:
	var message: Dictionary = parse_json(client.get_peer(1).get_packet().get_string_from_utf8())
	if message.type != "tick":
		return
	var centre := Vector2.ZERO
	for creature in message.creatures:
		centre += Vector2(creature.x, creature.z) / message.creatures.size()
	print("tick %d: %d creatures, around %s" % [message.tick, message.creatures.size(), centre])
	frames += 1
	_send({"type": "ack", "frames": frames})


func _send(message: Dictionary) -> void:
	var peer := client.get_peer(1)
	# Godot sends binary messages unless it is told otherwise, and the server takes only text.
	peer.set_write_mode(WebSocketPeer.WRITE_MODE_TEXT)
	peer.put_packet(to_json(message).to_utf8())


func _on_end(_was_clean: bool) -> void:
	printerr("The socket is closed. Is the server running, and is the URL that of a world's stream?")
	quit(1)
