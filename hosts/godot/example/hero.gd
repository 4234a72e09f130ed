## All that the example adds to a bare HeftPlayer: it comes back after a death or a fall.
extends HeftPlayer

const LOWEST := -30.0 ## m
const SAFE_TIME := 1.0 ## s between the places that it remembers

var _safe: Array[Transform3D] = []
var _since_safe := 0.0


func _ready() -> void:
	_safe = [global_transform, global_transform]
	event.connect(_on_event)


func _physics_process(delta: float) -> void:
	_since_safe += delta
	if global_position.y < LOWEST:
		respawn(_safe[0])
	elif _since_safe > SAFE_TIME and state == "ground" and ground is StaticBody3D:
		_since_safe = 0
		_safe = [_safe[1], global_transform]


func _on_event(type: String, _details: Dictionary) -> void:
	if type == "death":
		get_tree().create_timer(3).timeout.connect(respawn.bind(_safe[0]))
