## The reticle, the marks and the bars, all from the player's state.
extends Control

const KEYS := """WASD  move      Space  jump, climb      Ctrl  roll      X  dash      C  crouch      Q  lock on
Right mouse  aim      Left mouse  swing, throw, recall, shoot      E  heavy      R  bow      F  gun"""
const MARK_TIME := 0.25 ## s for which a hit is marked
const GOLD := Color(1.0, 0.8, 0.3)
const RED := Color(0.85, 0.2, 0.15)
const SHADE := Color(0, 0, 0, 0.55)

@export var player: HeftPlayer

var _mark := 0.0
var _whole_health := HeftTuning.new().vitals_health


func _ready() -> void:
	player.event.connect(_on_event)


func _process(delta: float) -> void:
	_mark = maxf(_mark - delta, 0)
	queue_redraw()


func _draw() -> void:
	_draw_reticle(size / 2)
	_draw_bar(Rect2(24, size.y - 40, 240, 14), player.health / _whole_health)
	_draw_text(Vector2(24, 32), KEYS, 16)
	if player.stance == HeftPlayer.WEAPON_GUN:
		_draw_text(size - Vector2(70, 28), str(player.rounds), 32)
	var camera := player.get_active_camera()
	for enemy: HeftPlayer in get_tree().get_nodes_in_group(&"enemies"):
		var top := enemy.global_position + Vector3.UP * (enemy.tuning.motor_height + 0.3)
		var hurt := enemy.health > 0 and enemy.health < enemy.tuning.vitals_health
		if hurt and camera.is_position_in_frustum(top):
			var corner := camera.unproject_position(top) - Vector2(35, 0)
			_draw_bar(Rect2(corner, Vector2(70, 7)), enemy.health / enemy.tuning.vitals_health)
	if player.lock_target:
		var chest := player.lock_target.global_position + Vector3.UP * 1.3
		draw_circle(camera.unproject_position(chest), 9, GOLD, false, 2, true)


func _draw_reticle(centre: Vector2) -> void:
	var white := Color(Color.WHITE, player.reticle_opacity)
	draw_circle(centre, 3.5, Color(SHADE, SHADE.a * white.a), true, -1, true)
	draw_circle(centre, 2, white, true, -1, true)
	if player.bow_charge > 0:
		var colour := GOLD if player.bow_charge >= 1 else white
		draw_arc(centre, 18, -PI / 2, TAU * player.bow_charge - PI / 2, 40, colour, 2, true)
	for i in 4:
		var way := Vector2.from_angle(PI / 4 + i * PI / 2)
		draw_line(centre + way * 8, centre + way * 16, Color(GOLD, _mark / MARK_TIME), 2, true)


func _draw_bar(area: Rect2, share: float) -> void:
	draw_rect(area.grow(2), SHADE)
	draw_rect(Rect2(area.position, area.size * Vector2(share, 1)), RED)


func _draw_text(at: Vector2, text: String, height: int) -> void:
	var font := get_theme_default_font()
	var left := HORIZONTAL_ALIGNMENT_LEFT
	draw_multiline_string_outline(font, at, text, left, -1, height, -1, 5, SHADE)
	draw_multiline_string(font, at, text, left, -1, height)


func _on_event(type: String, details: Dictionary) -> void:
	var flags: int = details.get("flags", 0)
	if type == "hit" and flags & HeftWorld.BODY_CHARACTER:
		_mark = MARK_TIME
