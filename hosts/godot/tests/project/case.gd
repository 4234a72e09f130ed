## What every test has: checks, and short ways to build a scene.
extends Node3D

var faults: Array[String] = []
var errors: Array[String]
var checks := 0
var skipped := false
var events := []


func check(truth: bool, what: String):
	checks += 1
	if not truth:
		faults.append(what)


func equal(value, expected, what: String):
	check(is_same(value, expected) or value == expected, "%s is %s, not %s" % [what, value, expected])


func near(value, expected, tolerance: float, what: String):
	var gap = absf(value - expected) if value is float or value is int else value.distance_to(expected)
	check(gap <= tolerance, "%s is %s, not within %s of %s" % [what, value, tolerance, expected])


## Exactly one error has come since the last call, and it has all these words.
func expect_error(words: Array):
	var found = errors.size() == 1 and words.all(func(word): return word in errors[0])
	check(found, "expected one error with %s, and got %s" % [words, errors])
	errors.clear()


func skip(reason: String):
	skipped = true
	print("SKIPPED: " + reason)


func ticks(count: int):
	for i in count:
		await get_tree().physics_frame


func seconds(time: float):
	await ticks(roundi(time * Engine.physics_ticks_per_second))


func until(condition: Callable, what: String, time := 4.0):
	for i in roundi(time * Engine.physics_ticks_per_second):
		if condition.call():
			break
		await ticks(1)
	check(condition.call(), "never: %s; the events were %s" % [what, events.map(func(e): return e.type)])


## The details of the events of a type so far.
func heard(type: String) -> Array:
	return events.filter(func(details): return details.type == type)


func hear(type: String, time := 4.0) -> Dictionary:
	await until(func(): return not heard(type).is_empty(), type, time)
	return heard(type)[0] if not heard(type).is_empty() else {body = null, point = Vector3.INF}


func listen(node: Node):
	node.event.connect(func(_type, details): events.append(details))


func add(node: Node, at := Vector3.ZERO, parent: Node = self):
	if node is Node3D:
		node.position = at
	parent.add_child(node)
	return node


func add_body(shape: Shape3D, at: Vector3, body: CollisionObject3D = null):
	body = body if body else StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	return add(body, at)


func box_shape(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


func add_box(size: Vector3, at: Vector3, body: CollisionObject3D = null):
	return add_body(box_shape(size), at, body)


func add_floor():
	return add_box(Vector3(200, 1, 200), Vector3(0, -0.5, 0))


func add_player(at := Vector3.ZERO) -> HeftPlayer:
	var player := HeftPlayer.new()
	player.control = HeftPlayer.CONTROL_SCRIPT
	listen(player)
	return add(player, at)


## A box with a mesh, whose last child is its HeftBreakable.
func add_breakable(size: Vector3, at: Vector3, body: CollisionObject3D = null) -> HeftBreakable:
	body = add_box(size, at, body)
	var model: MeshInstance3D = add(MeshInstance3D.new(), Vector3.ZERO, body)
	model.mesh = BoxMesh.new()
	model.mesh.size = size
	return add(HeftBreakable.new(), Vector3.ZERO, body)


func pieces() -> Array:
	return get_children().filter(func(node): return node is HeftPiece)


func throw_at(player: HeftPlayer, point: Vector3):
	player.held = HeftPlayer.BUTTON_AIM
	for i in roundi(0.9 * Engine.physics_ticks_per_second):
		player.aim_at(point)
		if i == roundi(0.4 * Engine.physics_ticks_per_second):
			player.press(HeftPlayer.BUTTON_FIRE)
		await ticks(1)
	player.held = 0


## The height of what is under a point, as Heft sees it; -INF for nothing.
func height_at(x: float, z: float, mask := 0xffffffff) -> float:
	var hit := HeftWorld.cast(self, Vector3(x, 20, z), Vector3(x, -20, z), 0, mask)
	return hit.point.y if hit else -INF
