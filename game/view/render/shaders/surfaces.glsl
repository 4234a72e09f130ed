// What each surface is made of at a pixel. One `describe` is compiled into each program.

in vec2 v_uv;
in vec3 v_place;
in vec3 v_normal;
in vec4 v_colour;
flat in vec3 v_glow;

uniform vec2 finish; // roughness, and how metallic

struct Matter {
    vec3 colour;
    vec3 normal;
    float roughness;
    float metal;
    float openness; // to the sky's light
    float opacity;
    vec3 emission;
};

const vec3 MOSS = vec3(0.085, 0.125, 0.03);

vec3 hash3(vec2 cell) {
    vec3 p = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    p += dot(p, p.yxz + 33.33);
    return fract((p.xxy + p.yzz) * p.zyx);
}

vec3 grass_colour(float broad, float fine) {
    vec3 lush = mix(vec3(0.05, 0.125, 0.028), vec3(0.16, 0.21, 0.04), ramp(0.3, 0.75, broad));
    return lush * (0.72 + 0.56 * fine);
}

#ifdef BOXED
flat in vec3 v_across;
flat in vec4 v_face;

// One brick, plank or plate.
struct Tile {
    vec2 inset; // m to the nearest joint on each axis
    vec2 way;   // toward that joint, -1 or 1
    vec3 luck;
    float row; // 0 at the top
};

// Whole rows fill the face. Each row is shifted, and each pair of tiles is split at random.
Tile tile_at(vec2 size, float irregularity) {
    Tile tile;
    float height = 2.0 * v_face.y / max(floor(2.0 * v_face.y / size.y + 0.5), 1.0);
    float down = (v_face.y - v_uv.y) / height;
    tile.row = floor(down);
    float pair = 2.0 * size.x;
    float along = (v_uv.x + v_face.x) / pair + fract(tile.row * 0.382 + v_face.z * 0.17) * irregularity;
    vec2 cell = vec2(floor(along), tile.row) + floor(v_face.z) * vec2(17.0, 5.0);
    vec3 luck = hash3(cell);
    float split = 0.5 + (luck.x - 0.5) * 0.4 * irregularity;
    float x = fract(along);
    bool second = x > split;
    vec2 before = vec2((second ? x - split : x) * pair, (1.0 - fract(down)) * height);
    vec2 after = vec2(((second ? 1.0 : split) - x) * pair, fract(down) * height);
    tile.inset = min(before, after);
    tile.way = sign(before - after);
    tile.luck = second ? fract(luck.yzx * 7.3) : luck.zxy;
    return tile;
}

float pixel_size() {
    vec2 change = fwidth(v_uv);
    return 0.5 * max(change.x, change.y) + 1e-5;
}

// How much of a pixel a line of half width `gap` covers, `inset` from its middle.
float joint_cover(float inset, float gap, float pixel) {
    return saturate((gap + pixel - inset) / (2.0 * pixel + 0.5 * gap)) * gap / max(gap, pixel);
}

// The slope of a rounded edge, which fades before it can shimmer.
vec2 rounding(vec2 inset, vec2 way, float width, float pixel) {
    vec2 rise = 1.0 - clamp(inset / (width + pixel), 0.0, 1.0);
    return way * rise * width / (width + 1.5 * pixel);
}

vec2 edge_inset() {
    return abs(v_face.xy - abs(v_uv));
}

vec3 tilted(vec3 n, vec2 slope) {
    return normalize(n + v_across * slope.x + cross(n, v_across) * slope.y);
}

// noise_overgrowth in noise.c is the same, so that tufts stand on the patches.
vec2 broad_noise() {
    vec3 world = v_place + eye;
    return texture(noise, (world.xz + world.y * (1.0 - abs(v_normal.y)) * vec2(0.8, -0.6)) / 37.0).rg;
}
#else
in vec3 v_local;
in vec3 v_local_normal;

// Noise that wraps any shape, from the side it most faces.
vec4 wrapped_noise(vec3 p) {
    vec3 facing = abs(v_local_normal);
    return texture(noise, facing.y > 0.7 ? p.xz : (facing.x > facing.z ? p.zy : p.xy));
}
#endif

#if defined(MASONRY)
void describe(inout Matter m) {
    float top = max(v_face.w, 0.0);
    float pixel = pixel_size();
    Tile tile = tile_at(mix(vec2(0.86, 0.44), vec2(1.05, 0.8), top), 1.0);
    vec2 broad = broad_noise();
    vec4 fine = texture(noise, v_uv * 0.37 + v_face.z * 0.13);
    vec2 edge = edge_inset();
    vec2 inset = tile.inset + (fine.g - 0.55) * 0.035;
    float corner = length(max(0.06 - inset, 0.0));
    float depth = corner > 0.0 ? 0.06 - corner : min(inset.x, inset.y);
    float rim = ramp(0.07 + pixel, 0.02, min(edge.x, edge.y)) * 0.05 / (0.05 + pixel);
    float joint = joint_cover(depth, 0.011, pixel) * (1.0 - rim);
    vec3 luck = mix(tile.luck, vec3(0.5), ramp(0.15, 0.6, pixel));

    vec3 stone = mix(vec3(0.41, 0.27, 0.135), vec3(0.50, 0.39, 0.23), luck.x);
    stone = mix(stone, vec3(0.235, 0.22, 0.19), ramp(0.7, 1.0, luck.y) * 0.45 + top * 0.55);
    stone *= (0.80 + 0.4 * fine.r) * (0.72 + 0.56 * broad.g) * (0.9 + 0.2 * luck.z);
    float below_top = v_face.y - v_uv.y;
    float above_foot = v_face.y + v_uv.y;
    float cap = (1.0 - top) * step(tile.row, 0.5);
    stone *= (1.0 + 0.2 * cap + 0.3 * rim) * mix(mix(0.72, 1.0, ramp(0.0, 1.3, above_foot)), 1.0, top);
#if QUALITY != LOW
    // Rain has streaked the walls from their tops.
    float streak = texture(noise, v_uv * vec2(0.16, 0.012) + v_face.z * 0.31).g;
    stone *= 1.0 - 0.42 * (1.0 - top) * ramp(0.5, 0.75, streak) * ramp(5.0, 0.5, below_top) * (1.0 - cap);
#endif
    float drip = tile.luck.y * 0.05 + ramp(0.5, 0.8, fine.g) * 0.25;
    float paint = max(-v_face.w, 0.0) * ramp(0.03, 0.0, below_top - 0.06 - drip - (fine.r - 0.5) * 0.2);
    stone = mix(stone, vec3(0.9, 0.40, 0.035), paint * 0.9);
    stone = mix(stone, vec3(0.10, 0.075, 0.055), joint * 0.8);

    // Moss creeps out of the joints and up from the foot; grass takes wide floors in patches.
    float upward = step(0.7, v_normal.y);
    float creep = ramp(0.075, 0.0, depth) * 0.2 + (fine.g - 0.5) * 0.3 + (luck.z - 0.5) * 0.08;
    float damp = mix(ramp(1.0, 0.0, above_foot) * 0.15 - 0.06, 0.0, top) * step(-0.7, v_normal.y);
    float moss = ramp(0.66, 0.8, broad.r + creep + damp) * (1.0 - paint);
    float wide = upward * step(3.0, min(v_face.x, v_face.y));
    float grass = wide * ramp(0.575, 0.585 + pixel * 0.1, broad.r + creep * 0.5);
    stone = mix(stone, MOSS * (0.7 + 0.9 * fine.g), moss * 0.8);
    m.colour *= mix(stone, grass_colour(broad.g, fine.g), grass);

    vec2 slope = rounding(inset, tile.way, 0.045, pixel) * 0.75 + (luck.yz - 0.5) * 0.1;
    slope += (fine.ba - 0.5) * 0.42 + rounding(edge, sign(v_uv), 0.06, pixel);
    m.normal = tilted(m.normal, slope * (1.0 - 0.75 * grass));
    m.openness = 1.0 - 0.5 * joint * (1.0 - grass);
    m.roughness = 0.85;
}

#elif defined(TURF)
void describe(inout Matter m) {
    vec2 broad = broad_noise();
    float top = step(0.7, v_normal.y);
    vec4 fine = texture(noise, v_uv * mix(vec2(0.09, 0.33), vec2(0.37), top));
    float strata = fract(v_uv.y * 0.6 + fine.r * 1.2);
    vec3 cliff = mix(vec3(0.22, 0.17, 0.13), vec3(0.40, 0.30, 0.21), strata) * (0.7 + 0.6 * fine.g);
    float fringe = ramp(0.02, 0.0, v_face.y - v_uv.y - fine.g * 0.7 + 0.1);
    float bare = top * ramp(0.36, 0.30, broad.r + (fine.r - 0.5) * 0.25);
    vec3 earth = vec3(0.30, 0.21, 0.12) * (0.7 + 0.6 * fine.g);
    vec3 grass = mix(grass_colour(broad.g, fine.g), earth, bare);
    m.colour *= mix(cliff, grass, max(top, fringe));
    m.normal = tilted(m.normal, (fine.ba - 0.5) * mix(1.3, 0.2, top));
    m.roughness = 0.95;
}

#elif defined(PLANKS)
void describe(inout Matter m) {
    float pixel = pixel_size();
    Tile tile = tile_at(vec2(2.7, 0.23), step(1.3, v_face.x));
    vec2 edge = edge_inset();
    // A face that is square enough is a crate's side, with a frame round it.
    float small = min(v_face.x, v_face.y);
    float batten = small > 0.2 && max(v_face.x, v_face.y) < 1.3 ? min(0.13, small * 0.26) : -1.0;
    float from_edge = min(edge.x, edge.y);
    bool framed = from_edge < batten;
    bool upright = framed ? edge.x < batten : small < 0.2 && v_face.y > v_face.x;
    vec2 grain_uv = (upright ? v_uv.yx : v_uv) * vec2(0.09, 1.7);
    vec4 grain = texture(noise, grain_uv + (framed || upright ? vec2(0.0) : tile.luck.xy));
    float boards = framed || upright ? 0.0 : 1.0;
    float joint = max(boards * joint_cover(min(tile.inset.x, tile.inset.y), 0.007, pixel),
                      joint_cover(abs(from_edge - batten), 0.006, pixel));
    float shade = boards * ramp(batten + 0.08, batten, from_edge) * step(0.0, batten);
    float nail = step(0.0, batten) * joint_cover(length(edge - 0.5 * batten), 0.016, pixel);
    vec3 wood = mix(vec3(0.20, 0.088, 0.034), vec3(0.40, 0.21, 0.08), grain.r);
    wood *= mix(framed ? 1.25 : 1.0, 0.75 + 0.45 * tile.luck.z, boards) * (1.0 - 0.4 * shade);
    wood *= 1.0 + 0.45 * ramp(0.025 + pixel, 0.0, from_edge) * 0.02 / (0.02 + pixel);
    m.colour *= mix(wood, vec3(0.03, 0.02, 0.015), max(joint, nail) * 0.85);
    vec2 slope = rounding(tile.inset, tile.way, 0.018, pixel) * 0.5 * boards;
    m.normal = tilted(m.normal, slope + rounding(edge, sign(v_uv), 0.03, pixel));
    m.roughness = 0.7;
}

#elif defined(PLATES)
void describe(inout Matter m) {
    float pixel = pixel_size();
    float width = v_face.x / max(floor(v_face.x / 1.1 + 0.5), 0.5);
    Tile tile = tile_at(vec2(width, 1.0), 0.0);
    vec4 fine = texture(noise, v_uv * vec2(0.5, 0.22) + tile.luck.xy);
    vec2 edge = edge_inset();
    vec2 inset = min(tile.inset, edge);
    vec2 pitch = (fract(v_uv / 0.2) - 0.5) * 0.2;
    vec2 stud = inset.x < inset.y ? vec2((0.07 - inset.x) * tile.way.x, pitch.y)
                                  : vec2(pitch.x, (0.07 - inset.y) * tile.way.y);
    float rivet = joint_cover(length(stud), 0.024, pixel);
    float joint = joint_cover(min(tile.inset.x, tile.inset.y), 0.007, pixel);
    float rust = ramp(0.62, 0.8, fine.g + ramp(0.2, 0.0, min(inset.x, inset.y)) * 0.12);
    vec3 steel = vec3(0.16, 0.19, 0.24) * (0.7 + 0.3 * tile.luck.z + 0.3 * fine.r + 0.5 * rivet);
    m.colour *= mix(steel, vec3(0.24, 0.09, 0.035), rust) * (1.0 - 0.85 * joint);
    vec2 slope = rounding(tile.inset, tile.way, 0.02, pixel) * 0.6 + stud * rivet * 45.0;
    slope += (fine.ba - 0.5) * 0.1 + rounding(edge, sign(v_uv), 0.025, pixel);
    m.normal = tilted(m.normal, slope);
    m.metal = 0.8 * (1.0 - rust);
    m.roughness = mix(0.4, 0.85, rust);
}

#elif defined(GLASS)
void describe(inout Matter m) {
    vec2 edge = edge_inset();
    float rim = joint_cover(min(edge.x, edge.y), 0.02, pixel_size());
    float glancing = 1.0 - abs(dot(m.normal, normalize(v_place)));
    // Diagonal glints slide as the viewer moves, which is how a pane is told from a hole.
    float slide = fract((v_uv.x + v_uv.y * 0.7 + dot(v_place, v_across) * 0.35) * 0.55);
    float glint = ramp(0.11, 0.09, abs(slide - 0.4)) + ramp(0.03, 0.015, abs(slide - 0.6));
    m.colour *= mix(vec3(0.16, 0.52, 0.58), vec3(0.75, 0.95, 1.0), max(rim, glint * 0.7));
    m.opacity *= saturate(0.36 + 0.5 * glancing * glancing + 0.17 * glint + 0.55 * rim);
    m.roughness = 0.12;
    m.metal = 0.45;
}

#elif defined(ROCK)
void describe(inout Matter m) {
    vec4 fine = wrapped_noise(v_local * vec3(0.33, 0.5, 0.33));
    // Beds of sandstone, which show on a cliff and are lost on a boulder.
    vec4 beds = texture(noise, vec2(v_local.x + v_local.z, v_local.y * 9.0) * 0.006);
    m.colour *= (0.72 + 0.56 * fine.r) * mix(vec3(0.62, 0.62, 0.66), vec3(1.2, 1.1, 1.0), ramp(0.3, 0.62, beds.g));
    // Smooth rock is a fresh break, on which nothing has grown.
    float moss = ramp(1.0, 1.2, m.normal.y * 0.8 + fine.g * 0.5 + beds.r * 0.4) * step(0.9, m.roughness);
    m.colour = mix(m.colour, MOSS * (0.8 + 0.9 * fine.r), moss * 0.9);
    m.normal = normalize(m.normal + (fine.bab - 0.5) * vec3(0.45, 0.45, -0.45));
}

#elif defined(GRAIN)
void describe(inout Matter m) {
    m.colour *= 0.45 + 1.1 * wrapped_noise(v_local * vec3(1.1, 0.06, 1.1)).g;
}

#elif defined(METAL)
void describe(inout Matter m) {
    float wear = wrapped_noise(v_local * 1.3).g;
    m.colour *= 0.8 + 0.4 * wear;
    m.roughness += (0.5 - wear) * 0.3;
}

#elif defined(TEXTURED)
uniform sampler2D image;
uniform float cutoff;

#ifdef MAPPED
uniform sampler2D normal_map, finish_map, occlusion_map, emission_map;
uniform float map_weights[5]; // 0 for a map that the material lacks
in vec2 v_map_uvs[4];

// The mesh has no tangents, so the ways that u and v run come from their change across the pixel.
// In glTF a map's green points up its picture, against v.
vec3 bend(vec3 normal, vec2 uv) {
    vec3 texel = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
    vec3 place_x = dFdx(v_place), place_y = dFdy(v_place);
    float handed = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 along_u = (place_x * uv_y.y - place_y * uv_x.y) * handed;
    vec3 along_v = (place_y * uv_x.x - place_x * uv_y.x) * handed;
    along_u -= normal * dot(normal, along_u);
    along_v -= normal * dot(normal, along_v);
    vec3 lean = texel.x * along_u / max(length(along_u), 1e-18) -
                texel.y * along_v / max(length(along_v), 1e-18);
    return normalize(normal * max(texel.z, 0.01) + lean * map_weights[1]);
}
#endif

void describe(inout Matter m) {
    vec4 texel = texture(image, v_uv);
#ifdef MAPPED
    texel = mix(vec4(1.0), texel, map_weights[0]);
    m.normal = bend(m.normal, v_map_uvs[0]);
    vec2 factors = mix(vec2(1.0), texture(finish_map, v_map_uvs[1]).gb, map_weights[2]);
    m.roughness *= factors.x;
    m.metal *= factors.y;
    m.openness *= mix(1.0, texture(occlusion_map, v_map_uvs[2]).r, saturate(map_weights[3]));
    m.emission *= mix(vec3(1.0), texture(emission_map, v_map_uvs[3]).rgb, map_weights[4]);
#endif
#ifdef CUT_OUT
    if (texel.a < cutoff) {
        discard;
    }
    m.opacity *= cutoff > 0.0 ? 1.0 : texel.a;
#endif
    m.colour *= texel.rgb;
}

#elif defined(EMBER)
void describe(inout Matter m) {
    m.emission *= m.colour;
}

#else
void describe(inout Matter m) {
}
#endif
