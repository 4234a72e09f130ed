## Particles and rumble, from nothing but the player's events.
extends Node3D

const SPARK := Color(1.0, 0.75, 0.3)
const DUST := Color(0.75, 0.7, 0.62, 0.6)
const FROST := Color(0.6, 0.85, 1.0)
const BLOOD := Color(0.7, 0.1, 0.08)

@export var player: HeftPlayer

var _speck := QuadMesh.new()


func _ready() -> void:
	var fade := GradientTexture2D.new()
	fade.gradient = Gradient.new()
	fade.gradient.colors = [Color.WHITE, Color(1, 1, 1, 0)]
	fade.fill = GradientTexture2D.FILL_RADIAL
	fade.fill_from = Vector2(0.5, 0.5)
	fade.fill_to = Vector2(1, 0.5)
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	material.billboard_keep_scale = true
	material.vertex_color_use_as_albedo = true
	material.albedo_texture = fade
	_speck.material = material
	player.event.connect(_on_event)


func _on_event(type: String, details: Dictionary) -> void:
	var point: Vector3 = details.point
	var normal: Vector3 = details.normal
	var strength: float = details.strength
	var rumble: float = details.get("rumble", 0.0)
	if rumble > 0:
		Input.start_joy_vibration(0, rumble, rumble, 0.1)
	match type:
		"hit":
			_burst(point, normal, BLOOD if details.body is HeftPlayer else SPARK, 16, 0.1, 5)
		"shot":
			_burst(point, normal, SPARK, 6, 0.1, 0.6, 0.07)
		"catch", "tear_free":
			_burst(point, normal, FROST, 14, 0.1, 2)
		"land", "roll", "ability_start":
			_burst(player.global_position, Vector3.UP, DUST, 8, 0.5, 1.5)
		"break", "collapse":
			_burst(point, normal, DUST, 20, 0.3 + strength, 3, 0.9)
			player.add_trauma(0.4 * strength)


func _burst(
	point: Vector3, way: Vector3, colour: Color, count: int, size: float, speed: float, time := 0.4
) -> void:
	var particles := CPUParticles3D.new()
	particles.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	particles.position = point
	particles.mesh = _speck
	particles.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	particles.amount = count
	particles.lifetime = time
	particles.one_shot = true
	particles.explosiveness = 1
	particles.direction = Vector3.UP if way.is_zero_approx() else way
	particles.spread = 70
	particles.gravity = Vector3(0, -3, 0)
	particles.initial_velocity_min = speed / 3
	particles.initial_velocity_max = speed
	particles.scale_amount_min = size / 2
	particles.scale_amount_max = size
	particles.color_ramp = Gradient.new()
	particles.color_ramp.colors = [colour, Color(colour, 0)]
	particles.finished.connect(particles.queue_free)
	add_child(particles)
