## An enemy is a HeftPlayer that a script drives. It climbs, swings, is hurt and dies by the same
## rules as the hero.
extends HeftPlayer

const SIGHT := 10.0 ## m
const REACH := 1.8 ## m
const PAUSE := 1.6 ## s between attacks
const CHEST := Vector3(0, 1.3, 0)

var _alert := false
var _wait := PAUSE


func _ready() -> void:
	event.connect(_on_event)


func _physics_process(delta: float) -> void:
	var hero := get_tree().get_first_node_in_group(&"heroes") as HeftPlayer
	var distance := global_position.distance_to(hero.global_position)
	_alert = (_alert or distance < SIGHT) and hero.health > 0
	move = Vector2.ZERO
	if not _alert:
		return
	aim_at(hero.global_position + CHEST)
	_wait -= delta
	if distance > REACH:
		move = Vector2(0, 1)
		# Whatever holds it up may have a ledge.
		if _wait < 0 and (velocity.length() < 0.3 or state == "hang"):
			_wait = PAUSE / 2
			press(BUTTON_JUMP)
	elif _wait < 0:
		_wait = PAUSE
		press(BUTTON_FIRE)


func _on_event(type: String, _details: Dictionary) -> void:
	_alert = _alert or type == "hurt"
	if type == "death":
		collision_layer = 0
		get_tree().create_timer(5).timeout.connect(queue_free)
