extends "res://case.gd"


func godot_height_at(x: float, z: float) -> float:
	var query := PhysicsRayQueryParameters3D.create(Vector3(x, 20, z), Vector3(x, -20, z))
	var hit := get_world_3d().direct_space_state.intersect_ray(query)
	return hit.position.y if hit else -INF


## Godot's own rays are the reference, and a player must be able to stand there.
func check_surface(body: Node, x: float, z: float, what: String):
	await ticks(2)
	for spot in [Vector2(0.03, 0.02), Vector2(0.31, 0.17), Vector2(-0.22, 0.35)]:
		var expected := godot_height_at(x + spot.x, z + spot.y)
		check(is_finite(expected), what + " is not there for Godot")
		near(height_at(x + spot.x, z + spot.y), expected, 0.01, "the top of " + what)
	var top := height_at(x, z)
	var player := add_player(Vector3(x, top + 0.3, z))
	await seconds(0.5)
	equal(player.ground, body, "the ground on " + what)
	near(player.position.y, top, 0.06, "the feet on " + what)
	player.free()


func shapes() -> Array[Shape3D]:
	var sphere := SphereShape3D.new()
	sphere.radius = 2
	var capsule := CapsuleShape3D.new()
	capsule.height = 5
	capsule.radius = 1.5
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 1.5
	var heights := HeightMapShape3D.new()
	heights.map_width = 4
	heights.map_depth = 3
	heights.map_data = [0, 0.1, 0.3, 0, 0.2, 0.5, 0.4, 0.1, 0, 0.3, 0.1, 0.2]
	var prism := CylinderMesh.new()
	prism.radial_segments = 6
	prism.top_radius = 1
	prism.bottom_radius = 2
	return [
		box_shape(Vector3(2, 1, 3)), sphere, capsule, cylinder, heights, prism.create_convex_shape(),
		prism.create_trimesh_shape()
	]


func test_each_shape_plain_and_turned_and_scaled():
	for shape in shapes():
		for stretched in [false, true]:
			var body: StaticBody3D = add_body(shape, Vector3(3, 1, -2))
			if stretched:
				body.rotation = Vector3(0.03, 0.7, -0.04)
				body.scale = Vector3.ONE * 1.5
			await check_surface(body, 3, -2, shape.get_class())
			body.free()


func test_a_world_boundary():
	var plane := WorldBoundaryShape3D.new()
	plane.plane = Plane(Vector3(0.1, 1, 0).normalized(), 0)
	await check_surface(add_body(plane, Vector3(0, 1, 0)), 4, 4, "a plane")
	# Godot's Jolt takes this distance the wrong way, so it is no reference here.
	plane.plane = Plane(Vector3.UP, 0.5)
	near(height_at(4, 4), 1.5, 1e-5, "a raised plane")


func test_a_separation_ray_is_not_solid():
	add_body(SeparationRayShape3D.new(), Vector3.ZERO)
	equal(HeftWorld.cast(self, Vector3(0, 2, 0.5), Vector3(0, -2, 0.5), 0.5), {}, "the hit")


func test_each_kind_of_body():
	add_floor()
	var frozen := RigidBody3D.new()
	frozen.freeze = true
	for body in [StaticBody3D.new(), AnimatableBody3D.new(), RigidBody3D.new(), frozen]:
		await check_surface(add_box(Vector3(2, 1, 2), Vector3(0, 0.5, 0), body), 0, 0, body.get_class())
		body.free()
	add_box(Vector3(1, 2, 1), Vector3(0, 1, -2), CharacterBody3D.new())
	add_box(Vector3(1, 2, 1), Vector3(0, 1, -1), Area3D.new())
	var player := add_player()
	player.move = Vector2(0, 1)
	await seconds(1)
	near(player.position.z, -1.5 + HeftTuning.new().motor_radius, 0.02, "where a character stops it, and an area does not,")


func test_a_polygon_and_shapes_from_a_script():
	var body: StaticBody3D = add(StaticBody3D.new())
	var polygon := CollisionPolygon3D.new()
	polygon.depth = 2
	polygon.polygon = [Vector2(-2, 0), Vector2(2, 0), Vector2(2, 3), Vector2(1, 1), Vector2(-2, 1)]
	add(polygon, Vector3.ZERO, body)
	await check_surface(body, 0, 0, "a polygon")
	var scripted := StaticBody3D.new()
	scripted.shape_owner_add_shape(scripted.create_shape_owner(scripted), box_shape(Vector3(2, 3, 2)))
	await check_surface(add(scripted, Vector3(9, 0, 0)), 9, 0, "a script's shape")


func test_csg_with_a_hole_that_moves():
	var block: CSGBox3D = add(CSGBox3D.new())
	block.size = Vector3(8, 2, 8)
	block.use_collision = true
	var hole: CSGBox3D = add(CSGBox3D.new(), Vector3(0, 1, 0), block)
	hole.size = Vector3(3, 1, 3)
	hole.operation = CSGShape3D.OPERATION_SUBTRACTION
	await check_surface(block, 0, 0, "CSG")
	near(height_at(0, 0), 0.5, 1e-4, "the hole")
	hole.position.x = 3
	await ticks(2)
	near(height_at(0, 0), 1, 1e-4, "the hole's old place")
	block.use_collision = false
	equal(height_at(0, 0), -INF, "CSG with no collision")


func test_a_grid_map_whose_cells_change():
	var library := MeshLibrary.new()
	library.create_item(3)
	library.set_item_shapes(3, [box_shape(Vector3(2, 1, 1.6)), Transform3D(Basis(), Vector3(0, 0.2, 0))])
	var grid := GridMap.new()
	grid.mesh_library = library
	grid.set_cell_item(Vector3i(-1, 0, 0), 3, 16)
	add(grid, Vector3(1, 0, -1))
	await check_surface(grid, 0, 0, "a cell")
	check(is_finite(height_at(0, 0.9)) and not is_finite(height_at(0.9, 0)), "the cell is not turned")
	grid.set_cell_item(Vector3i(2, 1, 0), 3)
	near(height_at(6, 0), 3.7, 1e-4, "a new cell")
	grid.set_cell_item(Vector3i(-1, 0, 0), GridMap.INVALID_CELL_ITEM)
	equal(height_at(0, 0), -INF, "an emptied cell")
	grid.position.z += 30
	await ticks(1)
	near(height_at(6, 30), 3.7, 1e-4, "a cell of a moved grid")


func test_uneven_scale_and_shear_and_mirror():
	var parent: Node3D = add(Node3D.new())
	parent.scale = Vector3(-3, 0.5, 1)
	var area := Area3D.new()  # whose shapes no engine is asked to collide
	area.add_to_group("heft_hitbox")
	area.monitoring = false
	add_box(Vector3.ONE * 2, Vector3.ZERO, area).reparent(parent, false)
	area.rotation.z = PI / 4
	near(height_at(0, 0), sqrt(2) * 0.5, 1e-4, "the ridge")
	near(height_at(3, 0), (sqrt(2) - 1) * 0.5, 1e-4, "the slope")
	await ticks(2)
	errors.clear()  # Jolt says that it cannot do this


func test_changes_among_many_bodies():
	for i in 300:
		add_box(Vector3.ONE, Vector3(100 + 2 * i, 0, 0))
	var body: StaticBody3D = add_box(Vector3.ONE, Vector3.ZERO)
	var collider: CollisionShape3D = body.get_child(0)
	for i in 6:
		near(height_at(0, 0), 0.5, 1e-5, "the box")
		await ticks(1)
	collider.disabled = true
	equal(height_at(0, 0), -INF, "a disabled shape")
	collider.disabled = false
	body.collision_layer = 4
	equal(height_at(0, 0, 1), -INF, "a body that left the layer")
	body.collision_layer = 1
	near(height_at(0, 0, 1), 0.5, 1e-5, "a body that came back to it")
	collider.shape.size = Vector3(9, 2, 1)
	near(height_at(4, 0), 1, 1e-5, "an edited shape")
	collider.shape = box_shape(Vector3(9, 4, 1))
	near(height_at(4, 0), 2, 1e-5, "a replaced shape")
	for change in [["position", Vector3(0, 0, 40), 2], ["scale", Vector3(4, 4, 4), 8]]:
		for i in 6:
			height_at(50, 50)
			await ticks(1)
		body.set(change[0], change[1])
		await ticks(1)
		near(height_at(change[2] * 2, 40), change[2], 1e-4, "after a new " + change[0])
	body.process_mode = PROCESS_MODE_DISABLED
	await ticks(1)
	equal(height_at(0, 40), -INF, "a body that is switched off")
	body.process_mode = PROCESS_MODE_INHERIT
	await ticks(1)
	remove_child(body)
	equal(height_at(0, 40), -INF, "a removed body")
	add_child(body)
	near(height_at(0, 40), 8, 1e-4, "a body that is back")
	equal(collider.get_child_count(), 0, "the children that the user sees")


func test_flags():
	var flags = func(x): return HeftWorld.cast(self, Vector3(x, 5, 0), Vector3(x, -5, 0)).flags
	var folder: Node3D = add(Node3D.new())
	folder.add_to_group("heft_unclimbable")
	var body: StaticBody3D = add_box(Vector3.ONE, Vector3.ZERO)
	body.reparent(folder)
	equal(flags.call(0), HeftWorld.BODY_UNCLIMBABLE, "an inherited flag")
	body.add_to_group("heft_soft")
	body.set_meta("heft_unclimbable", false)
	body.set_meta("heft_glancing", true)
	equal(flags.call(0), HeftWorld.BODY_SOFT | HeftWorld.BODY_GLANCING, "its own flags")
	add_box(Vector3.ONE * 0.3, Vector3(2, 0, 0), RigidBody3D.new())
	add_box(Vector3.ONE, Vector3(4, 0, 0), RigidBody3D.new())
	add_box(Vector3.ONE, Vector3(6, 0, 0), CharacterBody3D.new())
	equal(flags.call(2), HeftWorld.BODY_DEBRIS, "a small rigid body")
	equal(flags.call(4), HeftWorld.BODY_PUSHABLE, "a large one")
	equal(flags.call(6), HeftWorld.BODY_CHARACTER | HeftWorld.BODY_SOFT, "a character")


func test_worlds_are_apart():
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	add(viewport)
	var inside = add_box(Vector3.ONE, Vector3.ZERO)
	near(height_at(0, 0), 0.5, 1e-5, "the box")
	inside.reparent(viewport)
	equal(height_at(0, 0), -INF, "a box in another world")
	var asker = add(Node3D.new(), Vector3.ZERO, viewport)
	equal(HeftWorld.cast(asker, Vector3.UP, Vector3.DOWN).body, inside, "the other world's hit")


func test_riding_at_any_rate_with_and_without_interpolation():
	for rate in [10, 30, 60, 144]:
		for smooth in [false, true]:
			Engine.physics_ticks_per_second = rate
			get_tree().physics_interpolation = smooth
			var lift = add_box(Vector3(4, 1, 4), Vector3(0, -0.5, 0), AnimatableBody3D.new())
			var player := add_player()
			await seconds(0.3)
			var ride := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
			ride.tween_property(lift, "position", Vector3(3, 0.5, 0), 1)
			await seconds(1.5)
			near(player.position, Vector3(3, 1, 0), 0.05, "a rider at %d Hz" % rate)
			player.free()
			lift.free()
