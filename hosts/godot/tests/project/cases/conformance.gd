extends "res://case.gd"

const GROUPS := [
	"soft", "breakable", "character", "unclimbable", "debris", "glancing", "shoot_through", "hitbox",
	"surface", "pushable"
]


class Builder:
	extends Node3D

	func make(spec: Dictionary, shape: Shape3D, size := Vector3.ONE):
		var body := StaticBody3D.new()
		var collider := CollisionShape3D.new()
		collider.shape = shape
		collider.scale = size
		body.add_child(collider)
		body.transform = spec.pose
		body.set_meta("heft_material", spec.material)
		for bit in GROUPS.size():
			if spec.flags >> bit & 1:
				body.add_to_group("heft_" + GROUPS[bit])
		body.set_meta("heft_owner", spec.owner)
		body.set_meta("heft_part", spec.part)
		add_child(body)
		return body

	func add_box(spec, size):
		var shape := BoxShape3D.new()
		shape.size = size
		return make(spec, shape)

	func add_mesh(spec, faces):
		var shape := ConcavePolygonShape3D.new()
		shape.set_faces(faces)
		return make(spec, shape)

	func add_capsule(spec, radius, height):
		var shape := CapsuleShape3D.new()
		shape.height = height
		shape.radius = radius
		return make(spec, shape)

	func add_hull(spec, points):
		var shape := ConvexPolygonShape3D.new()
		shape.points = points
		return make(spec, shape)

	func add_height_field(spec, heights, side, spacing):
		var shape := HeightMapShape3D.new()
		shape.map_width = side
		shape.map_depth = side
		shape.map_data = heights
		return make(spec, shape, Vector3(spacing, 1, spacing))


func test_the_suite_passes():
	var outcome := HeftConformance.run(add(Builder.new()))
	print("conformance: %d passed, %d skipped" % [outcome.passed, outcome.skipped])
	equal(outcome.faults, [], "the faults")
	equal(outcome.skipped, 0, "the skipped checks")
	check(outcome.passed >= 28, "too few checks ran")
