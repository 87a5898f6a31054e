# Builds the examples against an installed Penumbra: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.22)
project(PenumbraExamples LANGUAGES C)
find_package(Penumbra REQUIRED)

add_executable(render_material render_material.c)
target_link_libraries(render_material PRIVATE Penumbra::penumbra)

add_executable(export_shader export_shader.c)
target_link_libraries(export_shader PRIVATE Penumbra::penumbra)

add_executable(animate_property animate_property.c)
target_link_libraries(animate_property PRIVATE Penumbra::penumbra_static)
