#include "files/model/export.h"

#include "files/model/picture.h"
#include "files/output.h"
#include "files/paths.h"

#include <jansson.h>
#include <string.h>

#define SIGNATURE "# Written by Heft\n"
#define LONGEST_NAME 200 // bytes

typedef struct obj_writer {
    const model *model;
    const char *path;
    char *stem;            // of the files beside it
    char **material_names; // all different
    bool coloured;
    uint32_t *position_numbers; // for each vertex
    uint32_t positions;         // written so far
} obj_writer;

// One word that can end neither its line nor its statement.
static char *plain_name(const char *name, size_t size) {
    size = size < LONGEST_NAME ? size : LONGEST_NAME;
    while (size > 0 && (name[size] & 0xc0) == 0x80) {
        size--;
    }
    char *plain = size ? path_format("%.*s", (int)size, name) : memory_copy_text("unnamed");
    for (char *c = plain; *c; c++) {
        // These two start U+0085, U+2028 and U+2029, at which some readers end a line.
        const bool line_end = strncmp(c, "\xc2\x85", 2) == 0 || strncmp(c, "\xe2\x80", 2) == 0;
        if (line_end) {
            memset(c, '_', strnlen(c, *c == '\xc2' ? 2 : 3));
        } else if ((unsigned char)*c <= ' ' || strchr("#\\\x7f", *c) || (c == plain && *c == '-')) {
            *c = '_';
        }
    }
    return plain;
}

static void name_materials(obj_writer *w) {
    json_t *taken = json_object();
    w->material_names = memory_take(w->model->materials.count, sizeof *w->material_names);
    for (uint32_t i = 0; i < w->model->materials.count; i++) {
        const char *given = w->model->materials.items[i].name;
        char *name = plain_name(given, strlen(given));
        while (json_object_get(taken, name)) {
            char *longer = path_format("%s_%u", name, i);
            free(name);
            name = longer;
        }
        json_object_set_new_nocheck(taken, name, json_true());
        w->material_names[i] = name;
    }
    json_decref(taken);
}

static int compare_places(const void *a, const void *b) {
    const mesh_vertex *first = *(const mesh_vertex *const *)a;
    const mesh_vertex *second = *(const mesh_vertex *const *)b;
    const float p[] = {first->position.x, first->position.y, first->position.z};
    const float q[] = {second->position.x, second->position.y, second->position.z};
    for (size_t i = 0; i < 3; i++) {
        if (p[i] != q[i]) {
            return p[i] < q[i] ? -1 : 1;
        }
    }
    return memcmp(first->colour, second->colour, sizeof first->colour);
}

// Vertices at one place share a position, so that a closed part is closed by its indices too.
static void put_positions(obj_writer *w, const model_part *part, FILE *out) {
    const mesh_vertex *vertices = w->model->mesh.vertices;
    const mesh_vertex **order = memory_take(part->vertex_count, sizeof(const mesh_vertex *));
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        order[i] = &vertices[part->first_vertex + i];
    }
    qsort(order, part->vertex_count, sizeof(const mesh_vertex *), compare_places);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        const mesh_vertex *v = order[i];
        if (i == 0 || compare_places(&order[i - 1], &order[i]) != 0) {
            fprintf(out, "v %.9g %.9g %.9g", v->position.x, v->position.y, v->position.z);
            for (size_t k = 0; k < 3 && w->coloured; k++) {
                fprintf(out, " %.4g", (double)v->colour[k] / UINT8_MAX);
            }
            fputc('\n', out);
            w->positions++;
        }
        w->position_numbers[v - vertices] = w->positions;
    }
    free(order);
}

static void put_faces(const obj_writer *w, const model_part *part, FILE *out) {
    export_triangle *order = export_sort_triangles(w->model, part);
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        if (i == 0 || order[i].material != order[i - 1].material) {
            fprintf(out, "usemtl %s\n", w->material_names[order[i].material]);
        }
        fputc('f', out);
        for (size_t k = 0; k < 3; k++) {
            const uint32_t vertex = w->model->mesh.indices[3 * (size_t)order[i].index + k];
            fprintf(out, " %u/%u/%u", w->position_numbers[vertex], vertex + 1, vertex + 1);
        }
        fputc('\n', out);
    }
    free(order);
}

// OBJ has one set of UVs and no transform, so each vertex gets those of its colour map.
static heft_vec2 *bake_uvs(const model *m) {
    heft_vec2 *uvs = memory_take(m->mesh.vertex_count, sizeof *uvs);
    for (size_t i = 0; i < 3 * (size_t)m->mesh.triangle_count; i++) {
        const model_material *material = &m->materials.items[m->mesh.materials[i / 3]];
        const uint32_t vertex = m->mesh.indices[i];
        uvs[vertex] = model_map_uv(&material->maps[MODEL_MAP_COLOUR], &m->mesh.vertices[vertex]);
    }
    return uvs;
}

static void put_parts(obj_writer *w, FILE *out) {
    heft_vec2 *uvs = bake_uvs(w->model);
    fprintf(out, SIGNATURE "mtllib %s.mtl\n", w->stem);
    for (uint32_t p = 0; p < w->model->parts.count; p++) {
        const model_part *part = &w->model->parts.items[p];
        const mesh_vertex *v = &w->model->mesh.vertices[part->first_vertex];
        char *name = plain_name(part->name, strlen(part->name));
        fprintf(out, "o %s\n", name);
        free(name);
        put_positions(w, part, out);
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            const heft_vec2 uv = uvs[part->first_vertex + i];
            fprintf(out, "vt %.9g %.9g\n", uv.x, 1 - uv.y);
        }
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            fprintf(out, "vn %.9g %.9g %.9g\n", v[i].normal.x, v[i].normal.y, v[i].normal.z);
        }
        put_faces(w, part, out);
    }
    free(uvs);
}

static char *texture_name(const obj_writer *w, uint32_t texture) {
    const bool jpeg = picture_format_of(&w->model->textures.items[texture]) == PICTURE_JPEG;
    return path_format("%s_texture_%u.%s", w->stem, texture, jpeg ? "jpg" : "png");
}

static void put_map(const obj_writer *w, const char *key, model_map map, FILE *out) {
    if (map.used) {
        char *name = texture_name(w, map.texture);
        fprintf(out, "%s %s\n", key, name);
        free(name);
    }
}

static void put_materials(const obj_writer *w, FILE *out) {
    fputs(SIGNATURE, out);
    for (uint32_t i = 0; i < w->model->materials.count; i++) {
        const model_material *m = &w->model->materials.items[i];
        const float smoothness = 1 - m->roughness;
        fprintf(out, "\nnewmtl %s\n", w->material_names[i]);
        fprintf(out, "Kd %.9g %.9g %.9g\n", m->colour[0], m->colour[1], m->colour[2]);
        fprintf(out, "Ke %.9g %.9g %.9g\n", m->emissive[0], m->emissive[1], m->emissive[2]);
        fprintf(out, "Ns %g\nPr %.9g\nPm %.9g\nd %.9g\nillum 2\n",
                MODEL_SHARPEST_SHININESS * smoothness * smoothness, m->roughness, m->metallic,
                m->blended ? m->colour[3] : 1);
        put_map(w, "map_Kd", m->maps[MODEL_MAP_COLOUR], out);
        put_map(w, "norm", m->maps[MODEL_MAP_NORMAL], out);
        put_map(w, "map_Ke", m->maps[MODEL_MAP_EMISSIVE], out);
    }
}

// File 0 is the model, 1 its materials, and the rest its textures.
static bool write_draft(obj_writer *w, uint32_t file, output *out, failure *error) {
    char *name = file > 1 ? texture_name(w, file - 2) : path_format("%s.mtl", w->stem);
    char *beside = path_sibling(w->path, name);
    const char *path = file ? beside : w->path;
    bool done = output_open(out, path, error);
    if (done && file == 0) {
        put_parts(w, out->stream);
    } else if (done && file == 1) {
        put_materials(w, out->stream);
    } else if (done && !picture_put_plain(&w->model->textures.items[file - 2], out->stream)) {
        done = FAIL(error, "%s: there is too little memory to write it", path);
    }
    free(name);
    free(beside);
    return done && output_check(out, error);
}

// An MTL file cannot name a KTX2 picture.
static bool has_file(const obj_writer *w, uint32_t file) {
    return file < 2 || w->model->textures.items[file - 2].pixels;
}

// No file takes its place until all are written, and the model goes last.
static bool write_files(obj_writer *w, failure *error) {
    const uint32_t count = 2 + w->model->textures.count;
    output *files = memory_take(count, sizeof *files);
    bool done = true;
    for (uint32_t i = 0; i < count && done; i++) {
        done = !has_file(w, i) || write_draft(w, i, &files[i], error);
    }
    for (uint32_t i = count; i-- > 0;) {
        done = done && (!has_file(w, i) || output_commit(&files[i], error));
        output_discard(&files[i]);
    }
    free(files);
    return done;
}

static bool has_foreign_materials(const char *path, const char *stem) {
    char *name = path_format("%s.mtl", stem);
    char *beside = path_sibling(path, name);
    FILE *file = path_is_file(beside) ? fopen(beside, "rb") : NULL;
    char line[sizeof SIGNATURE] = "";
    const bool foreign = file && (!fgets(line, sizeof line, file) || strcmp(line, SIGNATURE) != 0);
    if (file) {
        fclose(file);
    }
    free(name);
    free(beside);
    return foreign;
}

// Only the model's own name was asked for, so another model's materials are not replaced.
static char *choose_stem(const char *path) {
    const char *name = path_name(path);
    char *stem = plain_name(name, strlen(name) - strlen(".obj"));
    while (has_foreign_materials(path, stem)) {
        char *longer = path_format("%s_heft", stem);
        free(stem);
        stem = longer;
    }
    return stem;
}

bool export_obj(const model *m, const char *path, failure *error) {
    obj_writer w = {m, path, choose_stem(path), .coloured = mesh_has_colours(&m->mesh),
                    .position_numbers = memory_take(m->mesh.vertex_count, sizeof(uint32_t))};
    name_materials(&w);
    const bool done = write_files(&w, error);
    for (uint32_t i = 0; i < m->materials.count; i++) {
        free(w.material_names[i]);
    }
    free(w.material_names);
    free(w.position_numbers);
    free(w.stem);
    return done;
}
