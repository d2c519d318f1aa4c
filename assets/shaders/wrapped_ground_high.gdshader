shader_type spatial;

#define SHADOWS
#include "wrapped_ground.gdshaderinc"
