## Times HeftPlayer.step beside move_and_slide on one course: alone, with 10,000 more static bodies
## out of sight, and with 10,000 more all round it, where the crosshair meets them. Each runs the same
## lap several times, in turn, and each tick counts at its quickest, which takes out the noise of a
## busy machine.
extends SceneTree

const LAP := 600 ## ticks
const ROUNDS := 4
const LAPS := 2 ## a round; the first also takes the new bodies in
const CROWD := 10000
const FAR_BELOW := -100.0 ## m
const DELTA := 1.0 / 60
const START := Vector3(0, 0, 2)
const STOPS: Array[Vector3] = [Vector3(0, 0, -13), Vector3(9, 0, -13), Vector3(9, 0, 2), START]

var _tuning := HeftTuning.new()


## The quickest time of each tick of a lap.
class Times:
	var best := PackedInt64Array()

	func record(tick: int, microseconds: int) -> void:
		if tick == best.size():
			best.append(microseconds)
		best[tick] = mini(best[tick], microseconds)

	func mean() -> float:
		var total := 0.0
		for time in best:
			total += time
		return total / best.size()


func _initialize() -> void:
	await process_frame
	_add_course()
	var heft: Array[Times] = [Times.new(), Times.new(), Times.new()]
	var frames: Array[Times] = [Times.new(), Times.new(), Times.new()]
	var slide: Array[Times] = [Times.new(), Times.new(), Times.new()]
	var slide_frames: Array[Times] = [Times.new(), Times.new(), Times.new()]
	for round_number in ROUNDS:
		var crowds := Node3D.new()
		root.add_child(crowds)
		for crowded in 3:
			if crowded:
				_add_crowd(crowds, FAR_BELOW if crowded == 1 else 1.0)
			for lap in LAPS:
				await _run_player(heft[crowded], frames[crowded])
				await _run_body(slide[crowded], slide_frames[crowded])
		crowds.free()
	print("\n%s, microseconds a tick" % ProjectSettings.get_setting_with_override(&"physics/3d/physics_engine"))
	print("%-32s %8s %14s %14s" % ["", "course", "10,000 afar", "10,000 round"])
	_print_row("HeftPlayer.step", heft)
	_print_row("move_and_slide", slide)
	_print_row("whole frame, HeftPlayer", frames)
	_print_row("whole frame, CharacterBody3D", slide_frames)
	var ratio := heft[0].mean() / slide[0].mean()
	print("step / move_and_slide: %.2f (%s)" % [ratio, "met" if ratio <= 1 else "NOT met"])
	print("with 10,000 afar / without: %.2f" % (heft[1].mean() / heft[0].mean()))
	quit(int(ratio > 1))


func _print_row(title: String, times: Array[Times]) -> void:
	print("%-32s %8.1f %14.1f %14.1f" % [title, times[0].mean(), times[1].mean(), times[2].mean()])


func _add_static(parent: Node, shape: Shape3D, at: Vector3, tilt := 0.0) -> void:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.position = at
	body.rotation.x = tilt
	parent.add_child(body)


func _box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


## A ramp, a drop, a wall to slide along, a mound of triangles and a pillar.
func _add_course() -> void:
	_add_static(root, _box(Vector3(60, 1, 60)), Vector3(0, -0.5, 0))
	_add_static(root, _box(Vector3(4, 0.4, 6)), Vector3(0, 0.4, -4), 0.25)
	_add_static(root, _box(Vector3(7, 3, 1)), Vector3(4, 1.5, -13.4))
	var mound := SphereMesh.new()
	mound.radius = 6
	mound.height = 3
	_add_static(root, mound.create_trimesh_shape(), Vector3(9.8, -0.9, -5))
	_add_static(root, CylinderShape3D.new(), Vector3(4, 1, 2.6))


## Blocks 3 m apart, with a clearing for the course.
func _add_crowd(parent: Node, height: float) -> void:
	var block := _box(Vector3(1, 2, 1))
	var added := 0
	for x in range(-51, 51):
		for z in range(-51, 51):
			if added < CROWD and (absi(x - 1) > 4 or absi(z + 2) > 4):
				_add_static(parent, block, Vector3(3 * x, height, 3 * z))
				added += 1


## The way to the next stop, which it takes off the route on getting there.
func _steer(route: Array[Vector3], at: Vector3) -> Vector3:
	var way := (route[0] - at) * Vector3(1, 0, 1)
	if way.length() < 1 and route.size() > 1:
		route.pop_front()
	return way.normalized()


func _run_player(steps: Times, frames: Times) -> void:
	var player := HeftPlayer.new()
	player.control = HeftPlayer.CONTROL_SCRIPT
	player.animate = false
	player.auto_step = false
	player.position = START
	root.add_child(player)
	var route: Array[Vector3] = STOPS.duplicate()
	await physics_frame
	for tick in LAP:
		var way := _steer(route, player.position)
		player.move = Vector2(way.x, -way.z)
		var began := Time.get_ticks_usec()
		player.step(DELTA)
		steps.record(tick, Time.get_ticks_usec() - began)
		await physics_frame
		frames.record(tick, Time.get_ticks_usec() - began)
	assert(route.size() == 1, "the player did not get round the course")
	player.free()


func _run_body(slides: Times, frames: Times) -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = _tuning.motor_radius
	capsule.height = _tuning.motor_height
	var collider := CollisionShape3D.new()
	collider.shape = capsule
	collider.position.y = capsule.height / 2
	var body := CharacterBody3D.new()
	body.add_child(collider)
	body.position = START
	root.add_child(body)
	var route: Array[Vector3] = STOPS.duplicate()
	await physics_frame
	for tick in LAP:
		var fall := 0.0 if body.is_on_floor() else body.velocity.y - _tuning.motor_gravity * DELTA
		body.velocity = _steer(route, body.position) * _tuning.motor_run_speed + Vector3.UP * fall
		var began := Time.get_ticks_usec()
		body.move_and_slide()
		slides.record(tick, Time.get_ticks_usec() - began)
		await physics_frame
		frames.record(tick, Time.get_ticks_usec() - began)
	assert(route.size() == 1, "the body is stuck at %s" % body.position)
	body.free()
