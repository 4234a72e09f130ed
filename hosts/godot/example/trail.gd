## A ribbon behind the axe while it flies.
extends MeshInstance3D

const LIFE := 0.3 ## s
const WIDTH := 0.09 ## m
const COLOUR := Color(0.55, 0.82, 1.0)
const HEAD := Vector3(0, 0.35, 0) ## from the grip

@export var player: HeftPlayer

var _ribbon := ImmediateMesh.new()
var _points: Array[Vector3] = []


func _ready() -> void:
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glow.cull_mode = BaseMaterial3D.CULL_DISABLED
	glow.vertex_color_use_as_albedo = true
	material_override = glow
	mesh = _ribbon


func _physics_process(delta: float) -> void:
	var flying := player.axe_state in [HeftPlayer.AXE_FLYING, HeftPlayer.AXE_RETURNING]
	if flying:
		_points.append(player.axe_transform * HEAD)
	if not flying or _points.size() * delta > LIFE:
		_points.pop_front()


func _process(_delta: float) -> void:
	_ribbon.clear_surfaces()
	if _points.size() < 2:
		return
	var eye := get_viewport().get_camera_3d().global_position
	_ribbon.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for i in _points.size():
		var along := _points[mini(i + 1, _points.size() - 1)] - _points[maxi(i - 1, 0)]
		var youth := float(i) / _points.size()
		var across := along.cross(_points[i] - eye).normalized() * WIDTH * youth
		_ribbon.surface_set_color(Color(COLOUR, youth))
		_ribbon.surface_add_vertex(_points[i] - across)
		_ribbon.surface_add_vertex(_points[i] + across)
	_ribbon.surface_end()
