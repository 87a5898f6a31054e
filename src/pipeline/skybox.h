// What a skybox is drawn with: meshes around the camera, and a projection that puts them behind everything else.
#pragma once

#include "pipeline/lens.h"
#include "pipeline/resources.h"

// Start one by setting the first member. The rest is made when it is first drawn.
typedef struct Skybox {
    Programs *programs;
    DrawnMesh sphere, sides[CUBE_FACES];
} Skybox;

// A shader with six passes draws a side of a cube with each; any other draws a sphere.
DrawnMesh skybox_mesh(Skybox *skybox, size_t pass_index, size_t pass_count);
void skybox_change_frame(FrameUniforms *frame, const Lens *lens);
ObjectUniforms skybox_placement(const Lens *lens);
