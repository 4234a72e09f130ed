# The least versions are Ubuntu 22.04's.
pkg_check_modules(file_formats REQUIRED IMPORTED_TARGET GLOBAL
    assimp>=5.2 jansson>=2.13 stb draco>=1.5 libwebp>=1.0)
# Older packages of these two have no pkg-config file: tinygltf 2.5 and meshoptimizer 0.17 will do.
find_library(HEFT_TINYGLTF tinygltf REQUIRED)
find_library(HEFT_MESHOPTIMIZER meshoptimizer REQUIRED)
# tinygltf comes before Draco, which exports another version of it under the same names.
heft_add_game_part(game_files FOLDERS level model model/assimp model/gltf
    LINK game_base ${HEFT_TINYGLTF} PkgConfig::file_formats ${HEFT_MESHOPTIMIZER})
