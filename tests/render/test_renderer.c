#include "easel.h"

#include "shapes/kit.h"
#include "view/render/hiding.h"

#include <heft/random.h>

#include <epoxy/gl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FIELD_OF_VIEW 0.9f
#define ORIGIN ((heft_vec3){0.0f, 0.0f, 0.0f})

static const heft_vec3 to_sun = {-0.78f, 0.52f, 0.35f};

static render_model *upload_cube(renderer *r, surface stuff, uint32_t rgb) {
    model m = {0};
    kit k = kit_start(&m);
    kit_use(&k, stuff, rgb);
    kit_box(&k, ORIGIN, heft_v3(1, 1, 1), 0.0f);
    render_model *uploaded = renderer_upload(r, &m);
    model_free(&m);
    return uploaded;
}

static render_draw placed(const render_model *m, heft_vec3 at, heft_vec3 scale) {
    return (render_draw){.model = m, .pose = heft_transform_at(at), .scale = scale};
}

static void begin(renderer *r, heft_transform camera, render_quality quality) {
    renderer_begin(r, &(render_frame){.width = EASEL_WIDTH,
                                      .height = EASEL_HEIGHT,
                                      .camera = camera,
                                      .field_of_view = FIELD_OF_VIEW,
                                      .ground_height = camera.position.y - 20.0f,
                                      .quality = quality});
}

static picture shoot(renderer *r, heft_transform camera, render_quality quality,
                     const render_draw *draws, size_t count) {
    begin(r, camera, quality);
    for (size_t i = 0; i < count; i++) {
        renderer_draw(r, &draws[i]);
    }
    renderer_end(r);
    return easel_picture();
}

static bool is_red(heft_vec3 colour) {
    return colour.x > 120.0f && colour.x > 2.0f * colour.y && colour.x > 2.0f * colour.z;
}

// The slab is far above and outside the picture, so culling must keep it for the shadows alone.
static void what_is_out_of_sight_casts_a_cool_shadow_at_every_quality(void **state) {
    render_model *cube = upload_cube(*state, SURFACE_PLAIN, 0xb0b0b0);
    const heft_transform camera = easel_camera(heft_v3(0, 5, 6), ORIGIN);
    const render_draw draws[] = {placed(cube, heft_v3(0, -0.5f, 0), heft_v3(40, 1, 40)),
                                 placed(cube, heft_scale(to_sun, 30.0f), heft_v3(2, 0.2f, 2))};
    for (int quality = RENDER_LOW; quality <= RENDER_HIGH; quality++) {
        const picture image = shoot(*state, camera, (render_quality)quality, draws, 2);
        const heft_vec3 shade = easel_colour_at(image, camera, FIELD_OF_VIEW, ORIGIN);
        const heft_vec3 sun = easel_colour_at(image, camera, FIELD_OF_VIEW, heft_v3(2.5f, 0, 0));
        assert_between(easel_brightness(shade), 50.0f, 0.7f * easel_brightness(sun));
        assert_true(shade.z > shade.x && sun.x > sun.z);
        // An open floor does not shadow itself.
        for (int z = -6; z <= 2; z++) {
            const heft_vec3 open =
                easel_colour_at(image, camera, FIELD_OF_VIEW, heft_v3(-3, 0, (float)z));
            assert_near(easel_brightness(open), easel_brightness(sun), 14.0f);
        }
    }
    renderer_release(*state, cube);
}

static bool is_part_red(heft_vec3 colour) {
    return colour.x > colour.y + 25.0f && colour.y > 85.0f;
}

static void edges_are_smoothed_above_low_quality(void **state) {
    render_model *cube = upload_cube(*state, SURFACE_PLAIN, 0xa00000);
    const heft_transform camera = easel_camera(heft_v3(0, -8, 4), ORIGIN);
    render_draw tilted = placed(cube, ORIGIN, heft_v3(4, 4, 0.01f));
    tilted.pose.rotation =
        heft_quat_multiply(camera.rotation, heft_quat_about(heft_v3(0, 0, 1), 0.2f));
    const uint32_t jagged = easel_count(shoot(*state, camera, RENDER_LOW, &tilted, 1), is_part_red);
    const uint32_t smooth =
        easel_count(shoot(*state, camera, RENDER_MEDIUM, &tilted, 1), is_part_red);
    assert_at_least(smooth, jagged + 15);
    renderer_release(*state, cube);
}

static void materials_have_their_own_colours_and_glass_shows_what_is_behind(void **state) {
    static const surface kinds[] = {SURFACE_MASONRY, SURFACE_PLANKS, SURFACE_PLATES, SURFACE_GLASS};
    const heft_transform camera = easel_camera(heft_v3(0, 0, 4), ORIGIN);
    render_model *behind = upload_cube(*state, SURFACE_PLAIN, 0xff0000);
    heft_vec3 colours[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        render_model *wall = upload_cube(*state, kinds[i], 0xffffff);
        const render_draw draws[] = {placed(wall, ORIGIN, heft_v3(4, 3, 0.1f)),
                                     placed(behind, heft_v3(0, 0, -4), heft_v3(2, 2, 2))};
        const picture alone = shoot(*state, camera, RENDER_LOW, draws, 1);
        const uint32_t changed =
            easel_count_changed(alone, shoot(*state, camera, RENDER_LOW, draws, 2));
        assert_true(kinds[i] == SURFACE_GLASS ? changed > 2000 : changed == 0);
        colours[i] = easel_colour_at(alone, camera, FIELD_OF_VIEW, heft_v3(0.4f, 0.9f, 0));
        for (size_t j = 0; j < i; j++) {
            assert_at_least(heft_distance(colours[i], colours[j]), 25.0f);
        }
        renderer_release(*state, wall);
    }
    renderer_release(*state, behind);
}

// A square in XY whose texture is red at its top left, a hole at its top right, and blue below.
static model textured_square(void) {
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 255, 255};
    model m = {0};
    *LIST_APPEND(m.textures) =
        (model_texture){.pixels = memory_copy(texels, 4, 4), .width = 2, .height = 2};
    model_material *material = model_add_material(&m, "painted", 1, 1, 1);
    material->maps[MODEL_MAP_COLOUR].used = true;
    material->alpha_cutoff = 0.5f;
    for (int i = 0; i < 4; i++) {
        const heft_vec2 uv = {i == 1 || i == 2 ? 1.0f : 0.0f, i < 2 ? 1.0f : 0.0f};
        mesh_add_vertex(
            &m.mesh,
            (mesh_vertex){{2 * uv.x - 1, 1 - 2 * uv.y, 0}, {0, 0, 1}, uv, {255, 255, 255, 255}});
    }
    mesh_add_triangle(&m.mesh, 0, 1, 2, 0);
    mesh_add_triangle(&m.mesh, 0, 2, 3, 0);
    return m;
}

static void a_texture_is_upright_has_its_holes_and_is_uploaded_once(void **state) {
    const size_t empty = renderer_uploaded_bytes(*state);
    model square = textured_square();
    render_model *first = renderer_upload(*state, &square);
    const size_t one = renderer_uploaded_bytes(*state) - empty;
    render_model *second = renderer_upload(*state, &square);
    assert_int_equal(renderer_uploaded_bytes(*state) - empty, 2 * one - 16);
    renderer_release(*state, first);

    const heft_transform camera = easel_camera(heft_v3(0, 0, 3), ORIGIN);
    const render_draw draw = placed(second, ORIGIN, ORIGIN);
    const picture image = shoot(*state, camera, RENDER_LOW, &draw, 1);
    const picture sky = shoot(*state, camera, RENDER_LOW, NULL, 0);
    const heft_vec3 hole = heft_v3(0.5f, 0.5f, 0);
    assert_true(is_red(easel_colour_at(image, camera, FIELD_OF_VIEW, heft_v3(-0.5f, 0.5f, 0))));
    const heft_vec3 below = easel_colour_at(image, camera, FIELD_OF_VIEW, heft_v3(-0.5f, -0.5f, 0));
    assert_at_least(below.z, 2.0f * below.x);
    assert_near_point(easel_colour_at(image, camera, FIELD_OF_VIEW, hole),
                      easel_colour_at(sky, camera, FIELD_OF_VIEW, hole), 0.01f);
    renderer_release(*state, second);
    assert_int_equal(renderer_uploaded_bytes(*state), empty);
    model_free(&square);
}

static heft_vec3 seen_through(renderer *r, const model *front, uint32_t rgb_behind) {
    const heft_transform camera = easel_camera(heft_v3(0, 0, 3), ORIGIN);
    render_model *square = renderer_upload(r, front);
    render_model *behind = upload_cube(r, SURFACE_PLAIN, rgb_behind);
    const render_draw draws[] = {placed(square, ORIGIN, ORIGIN),
                                 placed(behind, heft_v3(0, 0, -2), heft_v3(6, 6, 1))};
    const heft_vec3 colour = easel_colour_at(shoot(r, camera, RENDER_LOW, draws, 2), camera,
                                             FIELD_OF_VIEW, heft_v3(-0.5f, 0.5f, 0));
    renderer_release(r, square);
    renderer_release(r, behind);
    return colour;
}

static void a_faint_texture_blends_or_is_cut_as_its_material_says(void **state) {
    model square = textured_square();
    model_material *material = square.materials.items;
    for (size_t i = 0; i < 4; i++) {
        square.textures.items[0].pixels[4 * i + 3] = 80;
    }
    material->alpha_cutoff = 0.2f;
    const heft_vec3 solid = seen_through(*state, &square, 0x00ff00);
    assert_true(is_red(solid));
    material->alpha_cutoff = 0.5f;
    const heft_vec3 hole = seen_through(*state, &square, 0x00ff00);
    *material = (model_material){
        .name = material->name, .colour = {1, 1, 1, 1}, .blended = true, .maps = {{.used = true}}};
    const heft_vec3 blend = seen_through(*state, &square, 0x00ff00);
    assert_between(blend.x, hole.x + 15, solid.x - 15);
    assert_between(blend.y, solid.y + 15, hole.y - 5);
    model_free(&square);
}

// Gives the square's material a map of one colour.
static model_map *add_flat_map(model *square, model_map_kind kind, uint8_t red, uint8_t green,
                               uint8_t blue) {
    model_map *map = &square->materials.items[0].maps[kind];
    *map = (model_map){.used = true, .texture = square->textures.count};
    *LIST_APPEND(square->textures) = (model_texture){
        .pixels = memory_copy((uint8_t[]){red, green, blue, 255}, 1, 4), .width = 1, .height = 1};
    return map;
}

static void a_normal_map_shades_as_the_normal_that_it_stands_for(void **state) {
    model square = textured_square();
    add_flat_map(&square, MODEL_MAP_COLOUR, 160, 160, 160);
    const heft_vec3 flat = seen_through(*state, &square, 0);
    static const uint8_t texels[][3] = {
        {51, 128, 230}, {204, 128, 230}, {128, 204, 230}, {128, 51, 230}};
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        const uint8_t *t = texels[i];
        model_map *map = add_flat_map(&square, MODEL_MAP_NORMAL, t[0], t[1], t[2]);
        const heft_vec3 mapped = seen_through(*state, &square, 0);
        assert_at_least(heft_distance(mapped, flat), 20);
        map->weakening = 1;
        assert_near_point(seen_through(*state, &square, 0), flat, 2);
        model leaning = model_copy(&square);
        leaning.materials.items[0].maps[MODEL_MAP_NORMAL].used = false;
        for (size_t k = 0; k < 4; k++) {
            leaning.mesh.vertices[k].normal = heft_normalize(
                heft_v3((float)(t[0] - 128), (float)(t[1] - 128), (float)(t[2] - 128)));
        }
        assert_near_point(mapped, seen_through(*state, &leaning, 0), 12);
        model_free(&leaning);
    }
    model_free(&square);
}

static void maps_scale_their_factors_and_occlusion_darkens(void **state) {
    model square = textured_square();
    model_material *material = square.materials.items;
    material->roughness = material->metallic = 0.2f;
    const heft_vec3 plain = seen_through(*state, &square, 0);
    material->emissive[1] = 0.214f; // 128 in sRGB
    const heft_vec3 glowing = seen_through(*state, &square, 0);
    assert_at_least(glowing.y, plain.y + 30);

    material->roughness = material->metallic = material->emissive[1] = 1.0f;
    add_flat_map(&square, MODEL_MAP_EMISSIVE, 255, 128, 255);
    assert_at_least(heft_distance(seen_through(*state, &square, 0), glowing), 10);
    add_flat_map(&square, MODEL_MAP_METALLIC_ROUGHNESS, 0, 51, 51);
    assert_near_point(seen_through(*state, &square, 0), glowing, 2);
    model_map *occlusion = add_flat_map(&square, MODEL_MAP_OCCLUSION, 0, 255, 255);
    assert_at_most(seen_through(*state, &square, 0).x, glowing.x - 5);
    occlusion->weakening = 1;
    assert_near_point(seen_through(*state, &square, 0), glowing, 2);
    model_free(&square);
}

// The point that is looked at is the middle of the red texel, above a blue one.
static void samplers_transforms_and_uv_sets_are_obeyed(void **state) {
    static const struct {
        float down; // added to v, which is 0.25
        uint16_t wrap, magnify;
        bool red;
    } cases[] = {{0.5f, 0, 0, false},
                 {1.0f, 0, 0, true},
                 {1.0f, GL_CLAMP_TO_EDGE, 0, false},
                 {2.0f, GL_CLAMP_TO_EDGE, 0, false},
                 {1.0f, GL_MIRRORED_REPEAT, 0, false},
                 {1.5f, GL_MIRRORED_REPEAT, 0, true},
                 {0.2f, 0, GL_NEAREST, true},
                 {0.3f, 0, GL_NEAREST, false}};
    model square = textured_square();
    model_map *map = &square.materials.items[0].maps[MODEL_MAP_COLOUR];
    const heft_vec3 red = seen_through(*state, &square, 0);
    heft_vec3 blue = red;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        *map = (model_map){.used = true,
                           .transformed = true,
                           .uv_matrix = {{1, 0, 0}, {0, 1, cases[i].down}},
                           .sampler = {.wrap_v = cases[i].wrap, .magnify = cases[i].magnify}};
        const heft_vec3 seen = seen_through(*state, &square, 0);
        blue = i ? blue : seen;
        assert_near_point(seen, cases[i].red ? red : blue, 25);
    }
    assert_at_least(heft_distance(red, blue), 150);
    for (uint32_t set = 1; set < MESH_UV_SETS; set++) {
        for (size_t k = 0; k < 4; k++) {
            square.mesh.vertices[k].more_uvs[set - 1] = (heft_vec2){0.25f, set % 2 ? 0.75f : 0.25f};
        }
        *map = (model_map){.used = true, .uv_set = set};
        assert_near_point(seen_through(*state, &square, 0), set % 2 ? blue : red, 25);
    }
    model_free(&square);
}

static void a_framebuffer_that_is_not_complete_is_named_once(void **state) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    FILE *log = tmpfile();
    const int usual = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    for (int frame = 0; frame < 2; frame++) {
        renderer_begin(*state, &(render_frame){.width = (uint32_t)largest + 1,
                                               .height = 1,
                                               .camera = heft_transform_at(ORIGIN),
                                               .field_of_view = FIELD_OF_VIEW,
                                               .quality = RENDER_MEDIUM});
        renderer_end(*state);
    }
    dup2(usual, STDERR_FILENO);
    close(usual);
    rewind(log);
    char line[256];
    assert_non_null(strstr(fgets(line, sizeof line, log), "medium quality: a framebuffer is not"));
    assert_non_null(strstr(fgets(line, sizeof line, log), "try a smaller size"));
    assert_null(fgets(line, sizeof line, log));
    fclose(log);
    while (glGetError() != GL_NO_ERROR) {
    }
    model square = textured_square();
    assert_true(is_red(seen_through(*state, &square, 0)));
    model_free(&square);
}

static void a_skinned_model_follows_its_joints(void **state) {
    enum {
        JOINTS = 600
    };
    model m = {0};
    kit k = kit_start(&m);
    k.rgb = 0xc00000;
    kit_box(&k, ORIGIN, heft_v3(1, 1, 1), 0.0f);
    m.mesh.skin = memory_take(m.mesh.vertex_capacity, sizeof *m.mesh.skin);
    for (uint32_t i = 0; i < m.mesh.vertex_count; i++) {
        m.mesh.skin[i] = (mesh_skin){{0, JOINTS - 1}, {0.5f, 0.5f}};
    }
    static const float joints[JOINTS][16] = {
        {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        [JOINTS - 1] = {[0] = 1, [5] = 1, [10] = 1, [12] = 3, [15] = 1}};
    render_model *uploaded = renderer_upload(*state, &m);
    const heft_transform camera = easel_camera(heft_v3(0, 0, 5), ORIGIN);
    const render_draw skinned = {.model = uploaded, .joints = joints, .joint_count = JOINTS};
    const render_draw moved = placed(uploaded, heft_v3(1.5f, 0, 0), ORIGIN);
    const picture image = shoot(*state, camera, RENDER_LOW, &skinned, 1);
    assert_at_least(easel_count(image, is_red), 1000);
    assert_at_most(easel_count_changed(image, shoot(*state, camera, RENDER_LOW, &moved, 1)), 5);
    renderer_release(*state, uploaded);
    model_free(&m);
}

static void what_is_held_never_enters_a_wall_and_what_fades_shows_through(void **state) {
    render_model *red = upload_cube(*state, SURFACE_PLAIN, 0xc00000);
    render_model *grey = upload_cube(*state, SURFACE_PLAIN, 0x909090);
    const heft_transform camera = easel_camera(heft_v3(0, 0, 3), ORIGIN);
    render_draw draws[] = {placed(grey, ORIGIN, heft_v3(9, 9, 2)), placed(red, ORIGIN, ORIGIN)};
    assert_int_equal(easel_count(shoot(*state, camera, RENDER_LOW, draws, 2), is_red), 0);
    draws[0].no_shadow = draws[1].held = true;
    assert_at_least(easel_count(shoot(*state, camera, RENDER_LOW, draws, 2), is_red), 4000);

    draws[1] = placed(red, heft_v3(0, 0, 1.6f), ORIGIN);
    draws[1].no_shadow = true;
    float greens[3];
    for (int i = 0; i < 3; i++) {
        draws[1].fade = 0.5f * (float)i;
        const picture image = shoot(*state, camera, RENDER_LOW, draws, 2);
        greens[i] = easel_colour_at(image, camera, FIELD_OF_VIEW, ORIGIN).y;
    }
    assert_at_least(greens[2], greens[0] + 60.0f);
    assert_near(greens[1], 0.5f * (greens[0] + greens[2]), 3.0f);
    renderer_release(*state, red);
    renderer_release(*state, grey);
}

static void the_picture_is_the_same_ten_kilometres_out(void **state) {
    render_model *planks = upload_cube(*state, SURFACE_PLANKS, 0xffffff);
    picture images[2];
    for (int i = 0; i < 2; i++) {
        const heft_vec3 at = heft_scale(heft_v3(9990, 9990, -9990), (float)i);
        const render_draw crate = placed(planks, at, ORIGIN);
        images[i] =
            shoot(*state, easel_camera(heft_add(at, heft_v3(-1, 1, 2)), at), RENDER_LOW, &crate, 1);
    }
    assert_at_most(easel_count_changed(images[0], images[1]), 20);
    renderer_release(*state, planks);
}

static void a_line_has_one_width_near_and_far_and_shows_dimly_through_walls(void **state) {
    render_model *grey = upload_cube(*state, SURFACE_PLAIN, 0xb0b0b0);
    const heft_transform camera = easel_camera(ORIGIN, heft_v3(0, 0, -1));
    const render_draw wall = placed(grey, heft_v3(0, 0, -50), heft_v3(200, 200, 1));
    const picture bare = shoot(*state, camera, RENDER_LOW, &wall, 1);
    static const float depths[] = {1.0f, 40.0f, 80.0f};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        begin(*state, camera, RENDER_LOW);
        renderer_draw(*state, &wall);
        renderer_line(*state, heft_scale(heft_v3(-0.4f, -0.1f, -1), depths[i]),
                      heft_scale(heft_v3(0.4f, 0.1f, -1), depths[i]), 0xff0000);
        renderer_end(*state);
        const picture image = easel_picture();
        assert_between(easel_count_changed(bare, image), 150, 260);
        assert_int_equal(easel_count(image, is_red) > 150, depths[i] < 50.0f);
    }
    renderer_release(*state, grey);
}

static heft_vec3 any_point(heft_random *random, float low, float high) {
    const float x = heft_random_range(random, low, high);
    const float y = heft_random_range(random, low, high);
    return heft_v3(x, y, heft_random_range(random, low, high));
}

// Many seeded views of many boxes, drawn with and without leave to hide each other.
static void culling_what_is_hidden_changes_no_pixel(void **state) {
    enum {
        BOXES = 80,
        VIEWS = 12
    };
    render_model *cube = upload_cube(*state, SURFACE_PLAIN, 0xffffff);
    heft_random random = heft_random_seed(7);
    render_draw draws[BOXES];
    for (int view = 0; view < VIEWS; view++) {
        for (int i = 0; i < BOXES; i++) {
            draws[i] = placed(cube, any_point(&random, -12, 12),
                              any_point(&random, 0.3f, i % 8 ? 2.0f : 14.0f));
            draws[i].pose.rotation = heft_quat_from_vector(any_point(&random, -2, 2));
            draws[i].tint = any_point(&random, 0.02f, 1);
        }
        const heft_transform camera = easel_camera(any_point(&random, -15, 15), ORIGIN);
        const picture whole = shoot(*state, camera, RENDER_LOW, draws, BOXES);
        for (int i = 0; i < BOXES; i++) {
            draws[i].screens = true;
        }
        assert_int_equal(
            easel_count_changed(whole, shoot(*state, camera, RENDER_LOW, draws, BOXES)), 0);
    }
    renderer_release(*state, cube);
}

static void a_wall_hides_only_what_is_wholly_behind_it(void **state) {
    (void)state;
    screens walls = {0};
    screens_offer(&walls, &(bounding_box){heft_transform_at(heft_v3(0, 0, -5)), {2, 2, 0.5f}});
    bounding_box crate = {heft_transform_at(heft_v3(0, 0, -10)), {0.5f, 0.5f, 0.5f}};
    assert_true(screens_hide(&walls, &crate));
    crate.pose.position.x = 3.9f;
    assert_false(screens_hide(&walls, &crate));
    crate.pose.position = heft_v3(0, 0, -3);
    assert_false(screens_hide(&walls, &crate));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_out_of_sight_casts_a_cool_shadow_at_every_quality),
        cmocka_unit_test(edges_are_smoothed_above_low_quality),
        cmocka_unit_test(materials_have_their_own_colours_and_glass_shows_what_is_behind),
        cmocka_unit_test(a_texture_is_upright_has_its_holes_and_is_uploaded_once),
        cmocka_unit_test(a_faint_texture_blends_or_is_cut_as_its_material_says),
        cmocka_unit_test(a_normal_map_shades_as_the_normal_that_it_stands_for),
        cmocka_unit_test(maps_scale_their_factors_and_occlusion_darkens),
        cmocka_unit_test(samplers_transforms_and_uv_sets_are_obeyed),
        cmocka_unit_test(a_framebuffer_that_is_not_complete_is_named_once),
        cmocka_unit_test(a_skinned_model_follows_its_joints),
        cmocka_unit_test(what_is_held_never_enters_a_wall_and_what_fades_shows_through),
        cmocka_unit_test(the_picture_is_the_same_ten_kilometres_out),
        cmocka_unit_test(a_line_has_one_width_near_and_far_and_shows_dimly_through_walls),
        cmocka_unit_test(culling_what_is_hidden_changes_no_pixel),
        cmocka_unit_test(a_wall_hides_only_what_is_wholly_behind_it),
    };
    return cmocka_run_group_tests(tests, easel_open, easel_close);
}
