shader_type spatial;

#include "wrapped_ground.gdshaderinc"
