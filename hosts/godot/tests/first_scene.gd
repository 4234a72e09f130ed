## Plays the README's scene, which has no script, by its actions alone. Given a folder after "--", it
## saves a picture there.
extends SceneTree

var player: HeftPlayer
var heard: Array[String] = []


func _initialize() -> void:
	change_scene_to_file("res://first_scene.tscn")
	await scene_changed
	player = current_scene.get_node("HeftPlayer")
	player.event.connect(func(type: String, _details: Dictionary) -> void: heard.append(type))
	RenderingServer.render_loop_enabled = false
	await hold([&"heft_aim"], 30, Vector3(2, 0.6, -3.5))
	await hold([&"heft_aim", &"heft_fire"], 28, Vector3(2, 0.6, -3.5))
	for folder in OS.get_cmdline_user_args():
		await process_frame
		RenderingServer.force_draw()
		root.get_texture().get_image().save_png(folder.path_join("first_scene.png"))
	await hold([], 60)
	await hold([&"heft_fire"], 120)
	await hold([&"heft_bow"], 30)
	await hold([&"heft_fire"], 80)
	await hold([], 10)
	await hold([&"heft_gun"], 40)
	await hold([&"heft_fire"], 20)
	await hold([&"heft_gun"], 30)
	await hold([&"heft_forward"], 120)
	await hold([&"heft_forward", &"heft_jump"], 50)
	await hold([&"heft_forward"], 5)
	await hold([&"heft_forward", &"heft_jump"], 80)
	var missing := ["throw", "catch", "break", "loose", "shot", "grab", "climbed"].filter(
		func(type: String) -> bool: return type not in heard
	)
	print("The first scene: %s" % ("passed" if missing.is_empty() else "FAILED, with no %s" % [missing]))
	quit(missing.size())


func hold(actions: Array[StringName], ticks: int, look := Vector3(-1, 1.5, -30)) -> void:
	for action in actions:
		Input.action_press(action)
	for i in ticks:
		player.aim_at(look)
		await physics_frame
	for action in actions:
		Input.action_release(action)
