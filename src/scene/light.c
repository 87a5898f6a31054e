#include "scene/light.h"

#include "scene/color.h"

const Ambient default_ambient = {
    .sky = {0.212f, 0.227f, 0.259f, 1},
    .equator = {0.114f, 0.125f, 0.133f, 1},
    .ground = {0.047f, 0.043f, 0.035f, 1},
    .probe = {{{0.16788f, 0.21074f, 0.28994f},
               {-0.01659f, 0.02702f, 0.10997f},
               {-0.01138f, -0.01889f, -0.03481f},
               {0.00657f, 0.01090f, 0.02009f},
               {0.00499f, 0.00842f, 0.01630f},
               {-0.00864f, -0.01458f, -0.02824f},
               {0.00973f, 0.01416f, 0.01814f},
               {-0.01030f, -0.01572f, -0.02375f},
               {0.02334f, 0.03351f, 0.04080f}}},
    .follows_sky = true,
    .intensity = 1,
};

Ambient ambient_flat(Vec4 color) {
    return (Ambient){color, color, color, {{vec4_xyz(color_to_linear(color))}}, .intensity = 1};
}

// The smoothest light that gives a surface each colour where it faces up, sideways and down.
Ambient ambient_three_colors(Vec4 sky, Vec4 equator, Vec4 ground) {
    Vec3 up = vec4_xyz(color_to_linear(sky)), side = vec4_xyz(color_to_linear(equator));
    Vec3 down = vec4_xyz(color_to_linear(ground));
    // This much of y^2, which is 1/3 - (3z^2 - 1)/6 - (x^2 - y^2)/2.
    Vec3 poles = vec3_subtract(vec3_scale(vec3_add(up, down), 0.5f), side);
    return (Ambient){sky,
                     equator,
                     ground,
                     {{[0] = vec3_add(side, vec3_scale(poles, 1 / 3.0f)),
                       [1] = vec3_scale(vec3_subtract(up, down), 0.5f),
                       [6] = vec3_scale(poles, -1 / 6.0f),
                       [8] = vec3_scale(poles, -0.5f)}},
                     .intensity = 1};
}
