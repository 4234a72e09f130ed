extends "res://case.gd"


func test_a_mesh_that_cannot_break():
	var flat := ArrayMesh.new()
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array([Vector3.ZERO, Vector3.UP, Vector3.UP * 2])
	flat.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	for mesh in [flat, PointMesh.new(), ArrayMesh.new()]:
		equal(HeftFracture.fracture(mesh), [], "the pieces")
		expect_error([mesh.get_class(), "cannot break"])
		var crate := add_breakable(Vector3.ONE, Vector3.ZERO)
		crate.name = "Crate"
		crate.get_parent().get_child(1).mesh = mesh
		await ticks(2)
		crate.burst(Vector3.ZERO)
		expect_error(["/Crate", "cannot break"])
		equal(HeftWorld.cast(self, Vector3.UP, Vector3.ZERO).flags, 0, "its flags")
		crate.get_parent().free()
	HeftFracture.fracture(null)
	expect_error(["cannot break"])
	HeftFracture.slice(BoxMesh.new(), Plane())
	expect_error(["cannot be cut"])


func test_a_breakable_in_the_wrong_place():
	add(HeftBreakable.new()).name = "Stray"
	await ticks(2)
	expect_error(["/Stray", "parent must be"])
	add(HeftBreakable.new(), Vector3.ZERO, add_box(Vector3.ONE, Vector3.ZERO))
	await ticks(2)
	expect_error(["no mesh"])


func test_a_skeleton_that_is_no_humanoid():
	add_floor()
	for count in [0, 5, 2000]:
		var player := add_player()
		player.name = "Hero"
		var snake := Skeleton3D.new()
		snake.name = "Snake"
		for i in count:
			snake.add_bone("joint%d" % i)
			snake.set_bone_parent(i, mini(i - 1, 4))
			snake.set_bone_rest(i, Transform3D(Basis(), Vector3(0, 0, 0.2)))
		player.add_child(snake)
		player.move = Vector2(0, 1)
		await seconds(0.5)
		expect_error(["/Hero", "Snake", "humanoid"])
		check(player.position.z < -1, "it does not play on")
		player.free()


func test_a_wrong_bone_map():
	var player := add_player()
	add(load("res://addons/heft/models/hero.glb").instantiate(), Vector3.ZERO, player)
	for wrong in [[{paw = "Hand"}, "paw"], [{head = "Turnip"}, "head"]]:
		player.bone_map = wrong[0]
		await ticks(2)
		expect_error(["bone_map", wrong[1]])


func test_nodes_freed_in_a_signal():
	add_floor()
	for victim in ["body", "source", "both"]:
		var level: Node3D = add(Node3D.new())
		var crate := add_breakable(Vector3.ONE, Vector3(0, 1, -4))
		var player := add_player()
		crate.get_parent().reparent(level)
		player.reparent(level)
		var freed := []
		var free_it = func(type, details):
			if type == "hit" and freed.is_empty():
				freed.append(victim)
				(level if victim == "both" else details[victim]).free()
		player.event.connect(free_it)
		player.held = HeftPlayer.BUTTON_AIM
		for i in 90:
			if is_instance_valid(player):
				player.aim_at(Vector3(0, 1, -4))
				player.press(HeftPlayer.BUTTON_FIRE if i == 30 else 0)
			await ticks(1)
		equal(freed, [victim], "what was freed")
		# Godot itself refuses, or reports, the freeing of an object in its own signal.
		equal(errors.is_empty(), victim == "body", "the silence after freeing " + victim)
		errors.clear()
		for child in get_children().slice(1):
			child.free()


func test_freed_during_its_own_call():
	add_floor()
	var level: Node3D = add(Node3D.new())
	var player := add_player()
	player.reparent(level)
	player.event.connect(func(_type, _details): level.free(), CONNECT_ONE_SHOT)
	player.hurt(1e6, 1e6)
	check(not is_instance_valid(player), "it is still there")
	expect_error(["freed"])
	var crate := add_breakable(Vector3.ONE, Vector3.UP)
	crate.event.connect(func(_type, details): details.bodies.map(func(piece): piece.free()))
	crate.burst(Vector3.ZERO)
	await ticks(3)
	equal(pieces(), [], "the pieces")


func test_the_wall_goes_from_under_the_axe_and_the_hands():
	add_floor()
	var wall = add_box(Vector3(6, 2.6, 1), Vector3(0, 1.3, -1.2))
	wall.name = "Wall"
	var player := add_player()
	await throw_at(player, Vector3(0.5, 1.8, -0.7))
	player.move = Vector2(0, 1)
	player.press(HeftPlayer.BUTTON_JUMP)
	await hear("grab")
	player.move = Vector2.ZERO
	wall.free()
	add_box(Vector3.ONE, Vector3(50, 5, 0)).name = "Wall"
	await seconds(2)
	equal(player.state, "ground", "the state")
	near(player.axe_transform.origin, Vector3.ZERO, 3, "the axe")


func flight_scene() -> PackedScene:
	add_floor()
	add_breakable(Vector3(4, 3, 0.3), Vector3(5, 1.5, 0)).name = "Wall"
	add(HeftPlayer.new()).name = "Player"
	var top := Node3D.new()
	for child in get_children():
		child.reparent(top)
	for node in top.find_children("*", "", true, false):
		if node in node.get_parent().get_children():
			node.owner = top
	var scene := PackedScene.new()
	scene.pack(top)
	top.free()
	ResourceSaver.save(scene, "user://flight.tscn")
	return load("user://flight.tscn")


func test_a_scene_reloaded_in_mid_flight_leaks_nothing():
	get_tree().change_scene_to_packed(flight_scene())
	var use := []
	for round in 6:
		await get_tree().scene_changed
		await ticks(2)
		use.append([OS.get_static_memory_usage(), Performance.get_monitor(Performance.OBJECT_COUNT)])
		var player: HeftPlayer = get_tree().current_scene.get_node("Player")
		player.control = HeftPlayer.CONTROL_SCRIPT
		get_tree().current_scene.find_child("Wall").blast(Vector3(5, 1, 0), 0.5)
		await throw_at(player, Vector3(0, 30, -60))
		equal(player.axe_state, HeftPlayer.AXE_FLYING, "the axe")
		if round < 5:
			get_tree().reload_current_scene()
	get_tree().unload_current_scene()
	equal(use[5][1], use[2][1], "the objects")
	near(use[5][0], use[2][0], 8000, "the bytes in use")


func test_bad_arguments():
	add_floor()
	var player := add_player()
	player.name = "Hero"
	var tuning := HeftTuning.new()
	var ability := HeftAbility.new()
	var damaged := player.save_state()
	damaged[100] ^= 1
	var outside := HeftPlayer.new()
	var before := player.get_state_hash()
	var wrongs := [
		[player.hurt.bind(NAN), ["/Hero", "health", "finite"]],
		[player.hurt.bind(-1), ["/Hero", "hurt"]],
		[player.set.bind("move", Vector2(INF, 0)), ["/Hero", "move", "finite"]],
		[player.set.bind("control", 7), ["/Hero", "control", "0 to 1"]],
		[player.step.bind(-1), ["/Hero", "delta"]],
		[player.launch.bind(Vector3.UP, 99), ["/Hero", "launch"]],
		[player.select_weapon.bind(0, 2), ["/Hero", "no weapon"]],
		[player.start_ability.bind(ability), ["/Hero", "not one of"]],
		[player.restore_state.bind(damaged), ["/Hero", "damaged"]],
		[player.restore_state.bind(PackedByteArray()), ["/Hero", "damaged"]],
		[player.set.bind("tuning", ability), ["/Hero", "HeftTuning"]],
		[outside.step.bind(0.1), ["scene tree"]],
		[tuning.set.bind("motor_run_speed", -4), ["motor_run_speed", "must be from"]],
		[ability.set.bind("keys", [{at = 0.5, chest = {bend = 1}}]), ["key 0", "chest", "bend"]],
		[ability.set.bind("keys", [{at = 0.5}, {at = 0.2}]), ["key 1", "rise"]],
		[add(HeftShake.new()).add_trauma.bind(5), ["HeftShake", "0 to 1"]],
	]
	for wrong in wrongs:
		wrong[0].call()
		expect_error(wrong[1])
	equal(player.get_state_hash(), before, "the state")
	equal(tuning.preset, HeftTuning.PRESET_ACTION, "the tuning")
	outside.free()


## Every method and property of every class, on a node that is not in the tree.
func test_nothing_crashes_outside_the_tree():
	for name in ClassDB.get_class_list():
		if not name.begins_with("Heft") or not ClassDB.can_instantiate(name):
			continue
		var object: Object = ClassDB.instantiate(name)
		for method in ClassDB.class_get_method_list(name, true):
			if not method.flags & METHOD_FLAG_VIRTUAL:
				object.callv(method.name, method.args.map(func(argument): return type_convert(null, argument.type)))
				checks += 1
		if object is Node:
			object.free()
	errors.clear()
