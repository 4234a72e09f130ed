## Plays the example in its real window, with keys and clicks that xdotool sends through the X server.
## It only chooses where the hero stands and looks. Pictures go to the folder that follows "--".
extends SceneTree

var hero: HeftPlayer
var heard: Array[String] = []
var failed := false


func _initialize() -> void:
	change_scene_to_file("res://main.tscn")
	await scene_changed
	hero = current_scene.get_node("Hero")
	hero.event.connect(func(type: String, _details: Dictionary) -> void: heard.append(type))
	# Software GL is slow, so only the pictures are drawn.
	RenderingServer.render_loop_enabled = false
	await wait(0.3)
	send("windowfocus %d mousemove 400 300" % DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE))
	await wait(0.3)
	await move_and_look()
	await throw_and_break()
	await climb()
	await shoot()
	await fight()
	await drop_the_bridge()
	print("The window: %s" % ("FAILED" if failed else "passed"))
	quit(int(failed))


func send(words: String) -> void:
	OS.execute("xdotool", words.split(" "))


func wait(time: float) -> void:
	await create_timer(time, false, true).timeout


func check(truth: bool, fault: String) -> void:
	if not truth:
		failed = true
		print("FAILED: %s, at %s after %s" % [fault, hero.position, heard])


func hear(type: String, time := 5.0) -> void:
	for i in int(time * Engine.physics_ticks_per_second):
		if type in heard:
			break
		await physics_frame
	check(type in heard, "no " + type)
	heard.assign(heard.slice(heard.find(type) + 1))


func picture(name: String) -> void:
	await process_frame
	await process_frame
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0].path_join(name + ".png"))


func stand(at: Vector3, toward: Vector3) -> void:
	hero.look_at_from_position(at, Vector3(toward.x, at.y, toward.z))
	heard.clear()
	await look(toward)


func look(toward: Vector3) -> void:
	for i in 30:
		hero.aim_at(toward)
		await physics_frame


func move_and_look() -> void:
	var yaw := hero.look.x
	send("mousemove_relative 100 0")
	await wait(0.4)
	check(absf(hero.look.x - yaw + deg_to_rad(13)) < 0.05, "the mouse turned it to %s" % hero.look)
	await stand(Vector3(0, 0, 6), Vector3(0, 1, -9))
	send("keydown w")
	await wait(0.4)
	await picture("run")
	check(hero.velocity.z < -3, "W did not move it")
	send("keyup w key x")
	await hear("ability_start")
	await wait(0.5)
	send("key Escape")
	await wait(0.3)
	check(Input.mouse_mode == Input.MOUSE_MODE_VISIBLE, "Esc did not free the mouse")
	send("click 1")
	await wait(0.4)
	check(Input.mouse_mode == Input.MOUSE_MODE_CAPTURED, "a click did not capture it")
	check("swing" not in heard, "the capturing click attacked")


func throw_and_break() -> void:
	var wall := Vector3(7, 1.6, 2.65)
	await stand(Vector3(5, 0, 8), wall)
	send("mousedown 3")
	await look(wall)
	await picture("aim")
	send("click 1")
	await hear("break")
	await wait(0.15)
	await picture("break")
	await wait(1.5)
	await picture("hole")
	send("mouseup 3")
	await stand(Vector3(0, 0, -9), Vector3(0, 1, -15))
	send("click 1")
	await hear("recall")
	await wait(0.8)
	await picture("recall")
	await hear("catch")
	send("mousedown 3")
	await look(Vector3(0.5, 0.6, -14.5))
	send("click 1")
	await hear("break")
	await wait(0.2)
	await picture("burst")
	send("mouseup 3")
	await wait(0.6)
	send("click 1")
	await hear("catch")


func climb() -> void:
	await stand(Vector3(-8, 1.3, -37), Vector3(-8, 3, -50))
	send("keydown w")
	await wait(1.2)
	send("keyup w key space")
	await hear("grab")
	await wait(0.4)
	await picture("hang")
	send("keydown w key space")
	await hear("climbed")
	send("keyup w")


func shoot() -> void:
	var dummy := Vector3(-4.5, 1.2, -11)
	await stand(Vector3(-2, 0, -2), dummy)
	send("key r")
	await wait(0.4)
	send("mousedown 1")
	await hear("full_draw")
	await look(dummy)
	await picture("bow")
	send("mouseup 1")
	await hear("stick")
	send("key f")
	await look(dummy)
	send("mousedown 1")
	await hear("shot")
	await hear("hit")
	await picture("gun")
	send("mouseup 1 key f")
	await wait(0.5)


func fight() -> void:
	var guard: HeftPlayer = current_scene.get_node("Guard")
	await stand(Vector3(-6, 0, -18), guard.position + Vector3.UP)
	send("key q")
	await hear("hurt", 8)
	await wait(0.8)
	send("click 1")
	await hear("hit")
	await picture("fight")
	check(guard.health < guard.tuning.vitals_health, "the guard is unhurt")


func drop_the_bridge() -> void:
	var bridge: Node3D = current_scene.find_child("bridge", true, false)
	var pillar := Vector3(0, 11.5, -116.5)
	await stand(Vector3(0, 11.7, -105.5), pillar)
	for aside: float in [0.0, 0.25, -0.25]:
		send("mousedown 3")
		await look(pillar + Vector3.RIGHT * aside)
		send("click 1")
		await wait(1.5)
		send("mouseup 3 click 1")
		await hear("catch")
	await picture("bridge")
	check(bridge.global_position.y < 7.5, "the bridge is at %s" % bridge.global_position)
