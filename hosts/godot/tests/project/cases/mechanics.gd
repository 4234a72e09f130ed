extends "res://case.gd"

var wall: StaticBody3D
var camera: Camera3D


## A character of the user's own, centred on its origin, with a camera that looks at a wall.
func equip(mechanic: Node3D):
	add_floor()
	wall = add_box(Vector3(20, 8, 1), Vector3(0, 4, -10.5))
	var body = add_body(CapsuleShape3D.new(), Vector3(0, 1, 0), CharacterBody3D.new())
	camera = add(Camera3D.new(), Vector3(0, 0.6, 3), body)
	camera.make_current()
	listen(mechanic)
	return add(mechanic, Vector3(0.3, 0.2, 0), body)


func test_the_throwable():
	var axe: HeftThrowable = equip(HeftThrowable.new())
	await ticks(2)
	axe.throw()
	near((await hear("stick")).point, Vector3(0, 1.6, -10), 0.05, "where it stuck")
	equal([axe.state, axe.stuck_in], [HeftThrowable.AXE_STUCK, wall], "it")
	var saved := axe.save_state()
	axe.get_parent().position.x = 3
	axe.recall()
	await hear("catch")
	await ticks(30)
	near(axe.weapon_transform.origin, axe.global_position, 0.01, "the caught axe")
	axe.restore_state(saved)
	equal(axe.stuck_in, wall, "what it is in after a rollback")


func test_the_throwable_swings():
	var axe: HeftThrowable = equip(HeftThrowable.new())
	var foe = add_box(Vector3(0.6, 1.6, 0.6), Vector3(0, 0.8, -1.2), CharacterBody3D.new())
	await ticks(2)
	axe.swing()
	var hit := await hear("hit")
	equal([hit.body, hit.attack], [foe, "swing"], "the hit")


func test_the_bow():
	var bow: HeftBow = equip(HeftBow.new())
	bow.aim_with_camera = false
	bow.target = Vector3(3, 4, -10)
	bow.drawing = true
	await hear("full_draw")
	equal(bow.charge, 1.0, "the charge")
	bow.drawing = false
	near((await hear("hit")).point, bow.target, 0.05, "the hit")
	bow.drawing = true
	await seconds(1)
	bow.cancel()
	await seconds(1)
	equal(heard("loose").size(), 1, "the arrows after a cancel")


func test_the_gun_with_shake():
	var gun: HeftGun = equip(HeftGun.new())
	gun.tuning = HeftTuning.new()
	gun.tuning.gun_magazine = 5
	gun.tuning.gun_auto_reload = false
	var shake: HeftShake = add(HeftShake.new(), camera.position, gun.get_parent())
	camera.reparent(shake)
	shake.source = gun
	await ticks(2)
	gun.trigger = true
	await until(func(): return gun.rounds == 0, "empty")
	await ticks(1)
	equal(heard("shot").size(), 5, "the shots")
	near(heard("hit")[0].point, Vector3(0, 1.6, -10), 0.02, "the first hit")
	check(heard("hit")[4].point.y > 1.7 and shake.rotation.x > 0, "the recoil did not raise the aim")
	gun.trigger = false
	gun.reload()
	await until(func(): return gun.rounds == 5, "reloaded")


func test_shake_comes_and_dies_away():
	var shake: HeftShake = add(HeftShake.new())
	for kick in [shake.add_trauma.bind(1.0), shake.jolt.bind(0.1), shake.push.bind(Vector3(0, 0.1, 0))]:
		kick.call()
		var most := 0.0
		for i in 20:
			await ticks(1)
			most = maxf(most, shake.rotation.length())
		check(most > 0.01, "%s shook by %f" % [kick, most])
		await seconds(4)
		near(shake.rotation, Vector3.ZERO, 1e-3, "the shake later")


func test_the_ledge_probe():
	add_floor()
	var block = add_box(Vector3(4, 1.5, 2), Vector3(0, 0.75, -1.7))
	var body = add_body(CapsuleShape3D.new(), Vector3(0, 1, 0), CharacterBody3D.new())
	var probe: HeftLedgeProbe = add(HeftLedgeProbe.new(), Vector3(0, -1, 0), body)
	var ledge := probe.probe()
	equal([ledge.found, ledge.body, ledge.refusal], [true, block, ""], "the ledge")
	near(ledge.point, Vector3(0, 1.5, -0.7), 0.01, "its edge")
	probe.highest = 1
	equal(probe.probe().refusal, "too_high", "the refusal")
	body.rotation.y = PI
	equal(probe.probe().found, false, "a ledge behind")
