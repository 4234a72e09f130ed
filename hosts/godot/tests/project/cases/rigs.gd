extends "res://case.gd"


func load_model(path: String) -> Node3D:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	equal(document.append_from_file(path, state), OK, "reading " + path)
	return document.generate_scene(state)


func bone_points(skeleton: Skeleton3D) -> Array:
	return range(skeleton.get_bone_count()).map(
		func(bone): return skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin
	)


func check_animated(model: Node3D, what: String):
	var player := add_player()
	add(model, Vector3.ZERO, player)
	var skeleton: Skeleton3D = model.find_children("*", "Skeleton3D", true, false)[0]
	player.move = Vector2(0, 1)
	events.clear()
	await seconds(1.5)
	check(heard("footstep").size() >= 3, what + " takes no steps")
	player.move = Vector2.ZERO
	player.held = HeftPlayer.BUTTON_AIM
	await seconds(1)
	var points := bone_points(skeleton)
	var hand := player.get_hand(HeftPlayer.RIGHT).origin
	check(hand.y > 1, what + " does not raise the axe")
	check(points.any(func(point): return point.distance_to(hand) < 0.2), what + " has no bone at the axe")
	near(player.axe_transform.origin, hand, 0.03, "the axe of " + what)
	check(points.all(func(point): return point.distance_to(player.position) < 2.4), what + " is torn")
	check(points.any(func(point): return point.y > 0.9), what + " does not stand")
	player.free()


func test_the_rigs_of_the_corpus():
	var folder := OS.get_environment("HEFT_CORPUS")
	if folder.is_empty():
		skip("HEFT_CORPUS is not set")
		return
	add_floor()
	var files := Array(DirAccess.get_files_at(folder + "/rigs")).filter(
		func(file): return file.get_extension() in ["glb", "gltf"]
	)
	equal(files.size(), 4, "the rigs")
	for file in files:
		await check_animated(load_model(folder + "/rigs/" + file), file)


func test_a_model_that_is_turned_and_scaled():
	add_floor()
	get_tree().physics_interpolation = true
	var model: Node3D = load("res://addons/heft/models/hero.glb").instantiate()
	model.scale = Vector3.ONE * 0.01
	model.rotation.y = PI
	await check_animated(model, "a tiny hero")


func test_a_model_may_come_and_go():
	add_floor()
	var player := add_player()
	var shown = func(): return player.find_children("*", "Skeleton3D", true, false).filter(
		func(skeleton): return skeleton.is_visible_in_tree() and skeleton.get_bone_count() > 9
	)
	await ticks(2)
	equal(shown.call().size(), 1, "the built-in heroes")
	var model = add(load("res://addons/heft/models/hero.glb").instantiate(), Vector3.ZERO, player)
	await ticks(2)
	check(shown.call().size() == 1 and model.is_ancestor_of(shown.call()[0]), "the model is not alone")
	model.free()
	await ticks(2)
	equal(shown.call().size(), 1, "the built-in heroes afterwards")
