extends "res://case.gd"


## From the mesh that Godot would draw, so it is negative if the triangles face inward.
func volume_of(mesh: Mesh) -> float:
	var total := 0.0
	for surface in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		var corners := Array(arrays[Mesh.ARRAY_INDEX]).map(func(i): return arrays[Mesh.ARRAY_VERTEX][i])
		for i in range(0, corners.size(), 3):
			total += corners[i].dot(corners[i + 2].cross(corners[i + 1])) / 6
	return total


func sum(items: Array, key: String) -> float:
	return items.reduce(func(total, item): return total + item[key], 0.0)


func test_any_mesh_fractures_and_slices():
	for mesh in [BoxMesh.new(), SphereMesh.new(), TorusMesh.new(), CapsuleMesh.new()]:
		var parts := HeftFracture.fracture(mesh)
		check(parts.size() > 10, "%s gave %d pieces" % [mesh, parts.size()])
		var drawn = parts.reduce(func(total, part): return total + volume_of(part.mesh), 0.0)
		near(sum(parts, "volume"), volume_of(mesh), 1e-3, "the volume of %s" % mesh)
		near(drawn, volume_of(mesh), 5e-3, "the drawn volume of %s" % mesh)
	check(HeftFracture.fracture(QuadMesh.new()).size() > 1, "a sheet did not break")
	var halves := HeftFracture.slice(BoxMesh.new(), Plane(Vector3.UP, 0.25))
	near(halves[0].volume, 0.75, 1e-5, "the lower part")
	near(halves[1].position, Vector3(0, 0.375, 0), 1e-5, "the upper part's centre")


func test_pieces_keep_tangents():
	var top_tangent = func(mesh: Mesh):
		var arrays := mesh.surface_get_arrays(0)
		for i in arrays[Mesh.ARRAY_NORMAL].size():
			if arrays[Mesh.ARRAY_NORMAL][i].y > 0.99:
				return Array(arrays[Mesh.ARRAY_TANGENT].slice(4 * i, 4 * i + 4)).map(roundi)
	var half: Mesh = HeftFracture.slice(BoxMesh.new(), Plane(Vector3.UP, 0))[1].mesh
	equal(top_tangent.call(half), top_tangent.call(BoxMesh.new()), "the top's tangent")


func test_the_axe_bursts_a_prop_with_its_materials():
	add_floor()
	var crate := add_breakable(Vector3.ONE, Vector3(0, 1, -6))
	var body := crate.get_parent()
	body.scale = Vector3.ONE * 1.2
	var paint := StandardMaterial3D.new()
	var inside := StandardMaterial3D.new()
	body.get_child(1).set_surface_override_material(0, paint)
	crate.cut_material = inside
	var own := []
	crate.event.connect(func(type, _details): own.append(type))
	crate.destroyed.connect(func(): own.append("destroyed"))
	await throw_at(add_player(), body.position)
	var broken := await hear("break")
	near(broken.volume, 1.2 ** 3, 1e-3, "the volume")
	equal(own, ["break", "destroyed"], "the breakable's signals")
	await seconds(1)
	check(not is_instance_valid(body), "the body is still there")
	check(pieces().size() > 10, "there are %d pieces" % pieces().size())
	var materials := {}
	for piece in pieces():
		var mesh: Mesh = piece.get_child(-1).mesh
		for surface in mesh.get_surface_count():
			materials[mesh.surface_get_material(surface)] = true
		check(piece is RigidBody3D and piece.position.y > -0.1, "a piece is at %s" % piece.position)
	check(materials.size() == 2 and materials.has_all([paint, inside]), "the materials differ")
	await seconds(12)
	equal(pieces().filter(func(piece): return piece.mass < 250), [], "the light pieces after 12 s")


func test_a_wall_is_holed_where_it_is_hit():
	add_floor()
	var wall := add_breakable(Vector3(4, 3, 0.3), Vector3(0, 1.5, -6))
	var player := add_player()
	await throw_at(player, Vector3(1, 1.5, -5.85))
	var broken := await hear("break")
	check(broken.volume > 0.03 and broken.volume < 0.5, "it freed %f" % broken.volume)
	near(wall.standing_volume, 3.6 - sum(heard("break") + heard("collapse"), "volume"), 1e-3, "the rest")
	await seconds(2)
	check(player.axe_transform.origin.z < -7, "the axe did not go through")
	check(pieces().any(func(piece): return piece.position.y < 0.3), "the pieces are wedged")
	pieces().map(func(piece): piece.free())
	await ticks(1)
	for spot in [[1, null], [-1, wall.get_parent()]]:
		var from := Vector3(spot[0], 1.5, -5)
		var query := PhysicsRayQueryParameters3D.create(from, from + Vector3(0, 0, -2))
		equal(get_world_3d().direct_space_state.intersect_ray(query).get("collider"), spot[1], "Godot's hit")
		equal(HeftWorld.cast(self, query.from, query.to).get("body"), spot[1], "Heft's hit")


func test_what_loses_its_support_falls_and_so_does_what_stood_on_it():
	add_floor()
	var tower := add_breakable(Vector3(0.6, 4, 0.6), Vector3(0, 2, 0))
	var beam := add_breakable(Vector3(2, 0.3, 0.6), Vector3(0, 4.15, 0))
	listen(tower)
	await ticks(10)
	equal(events, [], "the events while it is intact")
	tower.blast(Vector3(0, 1.5, 0), 0.9)
	var fall := await hear("collapse")
	check(fall.volume > 0.3, "only %f fell" % fall.volume)
	await seconds(3)
	check(not is_instance_valid(beam), "the beam floats")
	check(pieces().all(func(piece): return piece.position.y < 3), "pieces stayed up")
	check(tower.standing_volume > 0, "the stump is gone")


func test_a_slice_and_a_heavy_attack():
	add_floor()
	var log := add_breakable(Vector3.ONE, Vector3(5, 0.5, 0))
	log.slice(Vector3(5, 9, 0), Vector3.UP)
	equal(log.broken, false, "broken by a miss")
	log.slice(Vector3(5.25, 0, 0), Vector3.RIGHT)
	equal(pieces().map(func(piece): return snappedf(piece.volume, 0.01)), [0.75, 0.25], "the halves")
	add_breakable(Vector3(0.5, 1.5, 0.5), Vector3(0, 0.75, -1.3)).substance = HeftBreakable.SUBSTANCE_WOOD
	var player := add_player()
	player.held = HeftPlayer.BUTTON_HEAVY
	await seconds(1.2)
	player.held = 0
	equal((await hear("break")).get("pieces"), 2, "the pieces of a heavy attack")


func test_csg_and_an_imported_layout_and_a_rigid_body():
	add_floor()
	var csg: CSGBox3D = add(CSGBox3D.new(), Vector3(0, 1.5, 0))
	csg.size = Vector3(4, 3, 0.3)
	csg.use_collision = true
	var wall: HeftBreakable = add(HeftBreakable.new(), Vector3.ZERO, csg)
	var model: MeshInstance3D = add(MeshInstance3D.new(), Vector3(9, 0.5, 0))
	model.mesh = SphereMesh.new()
	model.create_trimesh_collision()
	var ball: HeftBreakable = add(HeftBreakable.new(), Vector3.ZERO, model.get_child(0))
	var crate := add_breakable(Vector3.ONE * 2, Vector3(-9, 9, 0), RigidBody3D.new())
	crate.get_parent().linear_velocity = Vector3(0, 0, 9)
	await ticks(4)
	crate.burst(Vector3.ZERO, Vector3.ZERO, 0)
	check(pieces().all(func(piece): return piece.linear_velocity.z > 8), "the pieces lost its velocity")
	wall.blast(Vector3(1, 2, 0), 0.4, Vector3.FORWARD)
	ball.burst(model.position)
	await seconds(2)
	check(not is_instance_valid(model), "the mesh above the body is still there")
	pieces().map(func(piece): piece.free())
	equal(HeftWorld.cast(self, Vector3(1, 2, 1), Vector3(1, 2, -1)), {}, "the hit in CSG's hole")
	var rest := HeftWorld.cast(self, Vector3(-1, 2, 1), Vector3(-1, 2, -1))
	check(rest.get("flags", 0) & HeftWorld.BODY_BREAKABLE != 0, "the rest of the CSG cannot be hit")


func test_health_holds_and_a_stuck_axe_is_passed_on():
	add_floor()
	var crate := add_breakable(Vector3.ONE * 1.5, Vector3(0, 0.75, -6))
	crate.health = 10000
	crate.free_parent = false
	var player := add_player()
	await throw_at(player, Vector3(0, 1, -5.25))
	await hear("stick")
	near(crate.health, 10000 - heard("hit")[0].damage, 0.01, "the health")
	crate.burst(Vector3(0, 0, -7))
	check(player.get_full_state().axe.body is HeftPiece, "the axe is in %s" % player.get_full_state().axe.body)
	await ticks(2)
	check(crate.broken and crate.get_parent().get_child(0).disabled, "the kept body is not disabled")


func test_a_large_piece_breaks_again_and_pieces_are_capped():
	add_floor()
	var block := add_breakable(Vector3.ONE * 1.5, Vector3(0, 0.75, -6))
	block.slice(Vector3(0, 0, -6), Vector3.BACK, 0)
	await throw_at(add_player(), Vector3(0, 1, -5.25))
	await hear("break")
	check(pieces().size() > 3, "the piece did not break")
	for i in 14:
		add_breakable(Vector3.ONE * 0.8, Vector3(4 * i, 0.4, 20)).burst(Vector3(4 * i, 0.4, 20))
	await seconds(0.6)
	check(pieces().size() in range(150, 215), "there are %d pieces" % pieces().size())
