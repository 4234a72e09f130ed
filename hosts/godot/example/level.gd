## Gives bodies to the level that `heft export` wrote, from the keys in each node's extras. In a level
## of your own you would add the same nodes in the editor.
extends Node3D

const SUBSTANCES: Dictionary[String, HeftBreakable.Substance] = {
	"stone": HeftBreakable.SUBSTANCE_STONE,
	"wood": HeftBreakable.SUBSTANCE_WOOD,
	"metal": HeftBreakable.SUBSTANCE_METAL,
	"glass": HeftBreakable.SUBSTANCE_GLASS,
}
const LOOSE_SIZE := 1.5 ## m; a breakable box that is smaller is a rigid body
const SLAB_MASS := 4000.0 ## kg, of what rests on a pillar
const SEVERING_VOLUME := 0.1 ## m^3 that a hit must take out of that pillar
const OPENING_TIME := 2.0 ## s

@export var enemy_scene: PackedScene

## The objects that each gate still waits for.
var _locks: Dictionary[Node3D, Array] = {}
## What each pillar holds up, by the pillar's name.
var _loads: Dictionary[String, RigidBody3D] = {}


func _ready() -> void:
	for node: Node3D in get_children():
		var keys: Dictionary = node.get_meta(&"extras", {})
		if node is MeshInstance3D:
			_add_object(node as MeshInstance3D, keys)
		elif keys.has("enemy"):
			_add_enemy(node)


func _add_enemy(marker: Node3D) -> void:
	var enemy: HeftPlayer = enemy_scene.instantiate()
	enemy.event.connect(func(type: String, _details: Dictionary) -> void:
		if type == "death":
			_beat(marker.name)
	)
	marker.add_child(enemy)


func _add_object(model: MeshInstance3D, keys: Dictionary) -> void:
	if not keys.get("solid", true):
		return
	var body := _make_body(model, keys)
	var material: String = keys.get("material", "stone")
	var climbable: Variant = keys.get("climbable", true)
	body.set_meta(&"heft_unclimbable", is_same(climbable, false))
	body.set_meta(&"heft_surface", is_same(climbable, "surface"))
	body.set_meta(&"heft_glancing", material == "metal")
	if material == "wood" or keys.has("enemy"):
		body.add_to_group(&"heft_soft")
	if keys.has("enemy"):
		body.add_to_group(&"heft_character")
	if keys.get("breakable", false):
		var breakable := HeftBreakable.new()
		breakable.substance = SUBSTANCES.get(material, HeftBreakable.SUBSTANCE_STONE)
		breakable.event.connect(_beat.bind(body.name).unbind(2))
		breakable.event.connect(_on_breakable_event.bind(body, breakable))
		body.add_child(breakable)
	if keys.has("rests_on"):
		_loads[str(keys.rests_on)] = body as RigidBody3D
	add_child(body)
	if keys.has("opens_after"):
		var names: Variant = keys.opens_after
		_locks[body] = names if names is Array else [names]
	if keys.has("velocity") and keys.has("reverse_every"):
		_shuttle(body, keys)


## The body takes the model's name and place, with the model below it.
func _make_body(model: MeshInstance3D, keys: Dictionary) -> PhysicsBody3D:
	var bounds := model.get_aabb()
	var collider := CollisionShape3D.new()
	var body: PhysicsBody3D
	if keys.get("shape") == "crate" and bounds.get_longest_axis_size() < LOOSE_SIZE:
		var crate := RigidBody3D.new()
		crate.mass = 30
		body = crate
	elif keys.has("rests_on"):
		var slab := RigidBody3D.new()
		slab.mass = SLAB_MASS
		slab.freeze = true
		# It drops straight down, and stays level enough to walk on.
		slab.lock_rotation = true
		slab.axis_lock_linear_x = true
		slab.axis_lock_linear_z = true
		body = slab
	elif keys.has("velocity") or keys.has("opens_after"):
		body = AnimatableBody3D.new()
	else:
		body = StaticBody3D.new()
	if body is RigidBody3D or keys.get("shape") == "gate" or keys.has("enemy"):
		var box := BoxShape3D.new()
		box.size = bounds.size
		collider.shape = box
		collider.position = bounds.get_center()
	else:
		collider.shape = model.mesh.create_trimesh_shape()
	remove_child(model)
	body.name = model.name
	body.transform = model.transform
	model.owner = null
	model.transform = Transform3D.IDENTITY
	body.add_child(model)
	body.add_child(collider)
	return body


func _shuttle(body: Node3D, keys: Dictionary) -> void:
	var speeds: PackedFloat32Array = keys.velocity
	var time: float = keys.reverse_every
	var far := body.position + Vector3(speeds[0], speeds[1], speeds[2]) * time
	var tween := body.create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(body, ^"position", far, time)
	tween.tween_property(body, ^"position", body.position, time)


## A pillar that is cut through bursts, and drops its load.
func _on_breakable_event(_type: String, details: Dictionary, body: Node3D, breakable: HeftBreakable) -> void:
	if details.volume > SEVERING_VOLUME and _loads.has(body.name):
		_loads[body.name].freeze = false
		_loads.erase(body.name)
		breakable.blast.call_deferred(body.position, 20.0)


func _on_hero_event(type: String, details: Dictionary) -> void:
	if type == "hit" and is_instance_valid(details.body):
		var body: Node = details.body
		_beat(body.name)


func _beat(object: String) -> void:
	for gate: Node3D in _locks.keys():
		_locks[gate].erase(object)
		if _locks[gate].is_empty():
			_locks.erase(gate)
			var height := (gate.get_child(0) as MeshInstance3D).get_aabb().size.y
			var tween := gate.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			tween.tween_property(gate, ^"position:y", gate.position.y - height, OPENING_TIME)
