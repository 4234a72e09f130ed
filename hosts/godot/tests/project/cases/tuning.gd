extends "res://case.gd"


func test_fields_have_ranges_and_units():
	var tuning := HeftTuning.new()
	var fields := tuning.get_property_list().filter(func(field): return field.hint == PROPERTY_HINT_RANGE)
	check(fields.size() > 200, "there are %d fields" % fields.size())
	for field in fields:
		var ends: PackedFloat64Array = field.hint_string.split_floats(",")
		for value in [ends[0], ends[1], tuning.get(field.name)]:
			tuning.set(field.name, value)
			near(tuning.get(field.name), value, absf(value) * 1e-6, field.name)
	var slope = fields.filter(func(field): return field.name == "motor_max_slope")[0]
	equal(slope.hint_string, "5,80,0.001,suffix:deg", "a hint")


func test_presets_and_files():
	var tuning := HeftTuning.new()
	var magazine := tuning.gun_magazine
	equal(tuning.preset, HeftTuning.PRESET_ACTION, "a new one's preset")
	tuning.preset = HeftTuning.PRESET_CLASSIC
	check(tuning.gun_magazine != magazine, "the preset changed nothing")
	tuning.gun_magazine = magazine
	tuning.motor_max_slope = 33.3
	equal(tuning.preset, HeftTuning.PRESET_CUSTOM, "an edited one's preset")
	ResourceSaver.save(tuning, "user://tuning.tres")
	var loaded: HeftTuning = ResourceLoader.load("user://tuning.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	tuning.preset = HeftTuning.PRESET_DEFAULT
	tuning.preset = HeftTuning.PRESET_CUSTOM
	for field in ClassDB.class_get_property_list("HeftTuning", true):
		if field.usage & PROPERTY_USAGE_STORAGE:
			equal(loaded.get(field.name), tuning.get(field.name), "a loaded " + field.name)
	equal(loaded.duplicate().motor_max_slope, 33.3, "a copy's slope")


func test_a_change_shows_at_once():
	add_floor()
	var player := add_player()
	player.tuning = HeftTuning.new()
	player.move = Vector2(0, 1)
	await seconds(0.5)
	player.tuning.motor_run_speed = 2
	await seconds(0.5)
	near(player.velocity.length(), 2, 0.01, "the speed")


func test_a_scene_keeps_its_nodes_settings():
	var top := Node3D.new()
	var player: HeftPlayer = add(HeftPlayer.new(), Vector3.ZERO, top)
	player.camera = add(Camera3D.new(), Vector3.ZERO, top)
	player.abilities = [HeftAbility.new()]
	player.abilities[0].keys = [{at = 0.5}]
	player.bone_map = {head = "Skull"}
	player.mouse_sensitivity = 0.5
	for child in top.get_children():
		child.owner = top
	var scene := PackedScene.new()
	scene.pack(top)
	top.free()
	ResourceSaver.save(scene, "user://scene.tscn")
	ResourceLoader.load_threaded_request("user://scene.tscn")
	top = add(ResourceLoader.load_threaded_get("user://scene.tscn").instantiate())
	player = top.get_child(0)
	equal(player.camera, top.get_child(1), "the camera")
	equal(player.abilities[0].keys, [{at = 0.5}], "the keys")
	equal([player.bone_map, player.mouse_sensitivity], [{head = "Skull"}, 0.5], "the settings")
